// An event's parts, for the players' page, the console and the projector.
import { button, el } from "./dom.js";
import { modeName, say } from "./text.js";

const namesOf = (event) => new Map(event.entrants.map(({ id, name }) => [id, name]));
export const isRunning = (group) => group.length > 0 && !group[0][1];

export function roundTitle(event, index) {
  const { rounds } = event.plan;
  return `${say("event.round", { n: index + 1, of: rounds.length })} · ${modeName(rounds[index].mode)}`;
}

export function winnerTitle(standings, together = false) {
  const winners = standings.filter(([place]) => place === 1).map(([, , name]) => name);
  if (!winners.length) return "";
  return say(winners.length === 1 ? "room.wins" : together ? "room.win_together" : "room.tie", {
    names: winners.slice(0, 3).join(", ") + (winners.length > 3 ? ` +${winners.length - 3}` : ""),
  });
}

/** Without emblems: an entrant's colour is that of their seat, which changes with each heat. */
export function placed(place, name, score, kind = "") {
  return el(
    `li.${kind}`,
    el("span.place", place || ""),
    el("bdi.name", name),
    el("span.score", score),
  );
}

export function groupList(event, group, own, final = false) {
  const names = namesOf(event);
  const row = ([id, place, score, , rises]) => {
    const fate = !place || final ? "" : rises ? "rises" : "faded";
    return (
      names.has(id) && placed(place, names.get(id), score, `${fate}.${id === own ? "own" : ""}`)
    );
  };
  return el("ul.people", group.map(row));
}

export function standingsList(standings, own) {
  const row = ([place, id, name, score]) => placed(place, name, score, id === own ? "own" : "");
  return el("ul.people", standings.map(row));
}

export function nameCloud(event, own) {
  const kind = ({ id, away }) => (id === own ? "own" : away ? "faded" : "");
  return el(
    "ul.cloud",
    [...event.entrants].reverse().map((each) => el(`li.${kind(each)}`, el("bdi", each.name))),
  );
}

export const headCount = (event) =>
  say("room.players", { count: event.entrants.length, seats: event.plan.max_players });

function status(event, own) {
  if (event.phase === "finished") {
    const place = event.standings.find(([, id]) => id === own)?.[0];
    return [
      winnerTitle(event.standings, event.byTeams),
      place && say("event.placed", { n: place }),
    ];
  }
  const waiting = say(event.phase === "playing" ? "event.playing" : "event.waiting");
  if (!own) return [say("event.onlooker"), waiting];
  if (event.phase === "lobby") return [say("event.in"), waiting];
  const rises = event.rounds
    .at(-1)
    .flat()
    .find(([id]) => id === own)?.[4];
  return [say(rises ? "event.rises" : "event.out"), waiting];
}

export function leaveEvent(app) {
  const sure = () => app.place.event.phase === "finished" || confirm(say("event.leave_sure"));
  return button(say("event.leave"), () => sure() && app.leave());
}

export function eventPage(app) {
  const { event, entrant } = app.place;
  const [headline, detail] = status(event, entrant);
  const card = (title, ...parts) => el("section.card", el("h2", title), ...parts);
  const groups = (event.rounds.at(-1) ?? []).map((group, index) => ({ group, index }));
  const isOwn = ({ group }) => group.some(([id]) => id === entrant);
  const watch = ({ index }) =>
    button(say("event.watch", { n: index + 1 }), () => app.send("watch", { group: index }));
  let cards = groups
    .filter(({ group }) => !isRunning(group))
    .sort((a, b) => isOwn(b) - isOwn(a))
    .map(({ group, index }) =>
      card(say("event.group", { n: index + 1 }), groupList(event, group, entrant)),
    );
  if (event.phase === "lobby") cards = card(headCount(event), nameCloud(event, entrant));
  if (event.phase === "finished")
    cards = card(say("event.standings"), standingsList(event.standings, entrant));
  return [
    el("h1", event.plan.name),
    el(
      "section.card.centred",
      event.rounds.length > 0 && el("h2", roundTitle(event, event.rounds.length - 1)),
      el("p.headline", headline),
      el("p", detail),
      el("div.row", groups.filter(({ group }) => isRunning(group)).map(watch)),
    ),
    cards,
    el("p.centred", leaveEvent(app)),
  ];
}
