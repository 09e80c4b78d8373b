// The colour and the emblem that the player has picked.
import { PLAYER_COLOURS, PLAYER_EMBLEMS } from "../net/constants.js";
import { button, el } from "./dom.js";
import { emblemCanvas } from "./people.js";
import { lasting } from "./storage.js";
import { say } from "./text.js";

let style = lasting
  .get("style")
  ?.match(/^(\d\d?),(\d\d?)$/)
  ?.slice(1)
  .map(Number);

export const sendStyle = (app) => style && app.send("set-style", { style });

export function stylePicker(app) {
  const { room, seat } = app.place;
  const own = room?.members.find(({ id }) => id === seat);
  const [colour, emblem] =
    own?.style ??
    (own ? null : style) ??
    [PLAYER_COLOURS, PLAYER_EMBLEMS].map((list) => ((seat ?? 1) - 1) % list.length);
  const keepers = room?.members.filter((each) => each.keepsColour && each !== own) ?? [];
  const taken = keepers.map(({ id, style }) => (style?.[0] ?? id - 1) % PLAYER_COLOURS.length);
  const swatch = (picked, isChosen, label, disabled = false) => {
    const pick = () => {
      lasting.set("style", String((style = picked)));
      sendStyle(app);
      app.render();
    };
    const face = emblemCanvas(picked[1], PLAYER_COLOURS[picked[0]]);
    return Object.assign(button(face, pick, isChosen ? "chosen" : ""), {
      ariaLabel: label,
      disabled,
    });
  };
  return el(
    "details.style",
    el("summary", say("style.title"), style && emblemCanvas(emblem, PLAYER_COLOURS[colour])),
    el(
      "div.swatches",
      PLAYER_COLOURS.map((_, n) =>
        swatch([n, emblem], n === colour, say("style.colour", { n: n + 1 }), taken.includes(n)),
      ),
    ),
    el(
      "div.swatches",
      PLAYER_EMBLEMS.map((_, n) =>
        swatch([colour, n], n === emblem, say("style.emblem", { n: n + 1 })),
      ),
    ),
  );
}
