// The parts of the projector's pages, outside of a round.
import { el, styled } from "../ui/dom.js";
import * as parts from "../ui/event.js";
import { shortName, withShortRows } from "../ui/names.js";
import { qrSource } from "../ui/news.js";
import { modeName, say, scoreName } from "../ui/text.js";

const ROWS = 12; // in a column
const MOST_STEPS = 8; // of a long cup, around the next round
const NAMED_STEPS = 5; // with more rounds, only the next is named

/** A name's width, as a share of an ordinary one's. Chinese is twice as wide as Latin. */
const span = (name) =>
  ([...name].reduce((sum, each) => sum + (each > "\u2e80" ? 1.7 : 1), 0) + 3) / 10;

/** For as long as a newcomer could still play. */
export function joinCard(event, site, news) {
  const { code, max_players: most } = event.plan;
  const hasARound = parts.nextRound(event) <= event.plan.rounds.length;
  const hasRoom = event.entrants.filter(({ bot }) => !bot).length < most;
  const takesMore = parts.isCup(event) && hasARound && hasRoom && !event.locked;
  return (
    (event.phase === "lobby" || takesMore) &&
    el(
      "section.card.join",
      el("img.qr", { src: qrSource(code, news), alt: "" }),
      el("p.site", site.replace(/^http:\/\//, "")),
      styled(el("p.code", code), { letters: code.length }),
      news.password && el("p", `${say("rooms.password")}: ${news.password}`),
      event.locked && el("p.quiet", say("ERR_EVENT_LOCKED")),
      parts.opensLater(event) && el("p.quiet", parts.openingText(event)),
    )
  );
}

export function namesCard(event, names) {
  const side = Math.sqrt(event.entrants.reduce((sum, { name }) => sum + span(name), 1));
  const content = event.entrants.length ? names : el("h2", say("screen.empty"));
  return styled(el("section.card.names", content), { side });
}

export function steps(event) {
  const { plan, left } = event;
  const next = parts.nextRound(event) - 1;
  const due = parts.dueNext(event).filter(({ id }) => !left.includes(id)).length;
  const step = ({ mode }, index) => {
    const kind = index < next ? "done" : index === next ? "next" : "";
    const isNamed = kind === "next" || plan.rounds.length <= NAMED_STEPS;
    return el(
      `li.${kind}`,
      isNamed ? `${index + 1} · ${modeName(mode)}` : index + 1,
      kind === "next" && el("small", say("hud.players", { count: due })),
    );
  };
  const first = Math.max(0, Math.min(next - 2, plan.rounds.length - MOST_STEPS));
  return el("ol", plan.rounds.map(step).slice(first, first + MOST_STEPS));
}

/** A list, in cards that are as even as can be and no taller than the screen. */
function columns(title, rows) {
  withShortRows(rows);
  const count = Math.ceil(rows.length / ROWS);
  const each = Math.ceil(rows.length / count);
  return Array.from({ length: count }, (_, n) =>
    el("section.card", el("h2", title), el("ul.people", rows.slice(n * each, (n + 1) * each))),
  );
}

/** A short list, which has the screen to itself, is set larger. */
export function standingColumns(event) {
  const rows = parts.standingRows(event);
  const cards = columns(parts.standingsTitle(event), rows);
  const isShort =
    rows.length <= 10 && event.standings.every(([, , name]) => span(shortName(name)) <= 1.6);
  if (isShort && parts.isCup(event)) cards[0]?.classList.add("large");
  return cards;
}

export function groupColumns(event) {
  const unit = scoreName(event.plan.rounds[event.rounds.length - 1].mode);
  return event.rounds
    .at(-1)
    .flatMap((group, index) =>
      columns(`${say("event.group", { n: index + 1 })} · ${unit}`, parts.groupRows(event, group)),
    );
}

export function podium({ standings }) {
  const step = (kind, place) => {
    const names = standings
      .filter(([each]) => each === place)
      .map(([, , name]) => el("bdi.name", shortName(name)));
    return el(
      `div.${kind}`,
      names.length > 0 && [
        el("div", names.slice(0, 3), names.length > 3 && el("bdi", `+${names.length - 3}`)),
        el("b", place),
      ],
    );
  };
  return el("div.podium", step("second", 2), step("first", 1), step("third", 3));
}
