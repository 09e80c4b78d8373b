// The card that introduces an event's next round, on the projector and on phones.
import { SCHEMES } from "../net/constants.js";
import { el } from "./dom.js";
import { find, modeName, say } from "./text.js";

/** A pupil's game has its author in its title. */
export function roundCard(event, number, games) {
  const { mode } = event.plan.rounds[number - 1] ?? {};
  if (!mode) return null;
  const { controls = { stick: true, buttons: [] } } =
    games.find((each) => each.mode === mode) ?? {};
  const scheme = SCHEMES.find((name) => controls[name]);
  const thumbs = find(`thumbs.${scheme}`);
  const buttons = controls.buttons.filter(Boolean).map((name) => el("li", say(name)));
  return el(
    "section.card.round",
    el(
      "h2",
      say("screen.next", {
        round: say("event.round", { n: number, of: event.plan.rounds.length }),
      }),
    ),
    el("p.headline", el("bdi", modeName(mode))),
    find(`about.${mode}`) && el("p", find(`about.${mode}`)),
    thumbs && el("p.quiet", thumbs),
    buttons.length > 0 && el("ul.cloud", buttons),
  );
}
