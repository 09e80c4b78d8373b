// An event's parts, for the players' page, the console and the projector.
import { CUP } from "../net/constants.js";
import { roundCard } from "./card.js";
import { button, el, styled } from "./dom.js";
import { shortName, withShortRows } from "./names.js";
import { ownTime } from "./times.js";
import { modeName, numberText, say, scoreName, timeText } from "./text.js";

const namesOf = (event) => new Map(event.entrants.map(({ id, name }) => [id, name]));
export const isRunning = (group) => group.length > 0 && !group[0][1];

export const nextRound = ({ rounds, interrupted }) => rounds.length + (interrupted ? 0 : 1);

/** Every command names its event and round, since those may change while a question is open. */
export const named = ({ plan, id }) => ({ code: plan.code, event: id });
export const target = (event) => ({ ...named(event), round: event.rounds.length });
export const naming = ({ plan, rounds }) => ({
  event: `${plan.name} (${plan.code})`,
  n: rounds.length,
});

export const isFinishedEarly = (event) =>
  event.phase === "finished" &&
  nextRound(event) <= event.plan.rounds.length &&
  dueNext(event).length > 0;

export const isCup = (event) => event.plan.format === CUP;
export const opensLater = ({ plan }) => plan.starts_at && new Date(plan.starts_at) > new Date();
export const openingText = ({ plan }) =>
  say("host.opens", { time: timeText(new Date(plan.starts_at) / 1000) });

/** Between rounds: the entrants who are due in the next, whether or not they have left. */
export function dueNext(event) {
  const entries = event.rounds.at(-1)?.flat();
  const isDue = ([, place, , , rises]) => (event.interrupted ? !place : rises);
  const due = new Set(entries?.filter(isDue).map(([id]) => id));
  const everyone = !entries || (isCup(event) && !event.interrupted);
  return event.entrants.filter(({ id }) => everyone || due.has(id));
}

export function roundTitle(event, index) {
  const { rounds } = event.plan;
  return `${say("event.round", { n: index + 1, of: rounds.length })} · ${modeName(rounds[index].mode)}`;
}

export function winnerTitle(standings, together = false) {
  const winners = standings.filter(([place]) => place === 1).map(([, , name]) => name);
  if (!winners.length) return "";
  const shown = winners.length > 1 ? winners.slice(0, 3).map(shortName) : winners;
  return say(winners.length === 1 ? "room.wins" : together ? "room.win_together" : "room.tie", {
    names: shown.join(", ") + (winners.length > 3 ? ` +${winners.length - 3}` : ""),
  });
}

/** Without emblems: an entrant's colour is that of their seat, which changes with each heat. */
export function placed(place, name, kind, ...after) {
  return el(`li.${kind}`, el("span.place", place || ""), el("bdi.name", name), after);
}

export function groupRows(event, group, own, final = false) {
  const names = namesOf(event);
  const row = ([id, place, score, , rises]) => {
    const fate = !place || final || isCup(event) ? "" : rises ? "rises" : "faded";
    const kind = `${fate}.${id === own ? "own" : ""}`;
    const shown = place && score === null ? say("event.bye") : numberText(score);
    return placed(place, names.get(id), kind, el("span.score", shown));
  };
  return group.filter(([id]) => names.has(id)).map(row);
}

/** A cup's rows slide in from their last places. A knockout's scores come from different games. */
export function standingRows(event, own) {
  const cupRow = ([place, id, name, score]) => {
    const [gained, climbed] = event.moves[id];
    const arrow = climbed ? `${climbed > 0 ? "▲" : "▼"}${Math.abs(climbed)}` : "";
    const parts = [
      el(`span.move.${climbed > 0 ? "up" : "down"}`, arrow),
      el("span.gain", `+${gained}`),
      el("span.score.points", score),
    ];
    return styled(placed(place, name, `moved.${id === own ? "own" : ""}`, parts), { climbed });
  };
  const knockoutRow = ([place, id, name, score]) => {
    const played = event.rounds.map((groups) =>
      groups.flat().some(([each, at]) => each === id && at),
    );
    const last = Math.max(0, played.lastIndexOf(true));
    const unit = scoreName(event.plan.rounds[last].mode);
    const result = say("event.result", { n: last + 1, unit, score: score ?? "–" });
    return placed(place, name, id === own ? "own" : "", el("span.score.quiet.reached", result));
  };
  return event.standings.map(isCup(event) ? cupRow : knockoutRow);
}

export const standingsTitle = ({ phase }) =>
  say(phase === "finished" ? "event.standings" : "event.table");

export function standingsCard(event, own, shown = (rows) => rows) {
  return (
    event.standings.length > 0 &&
    el(
      "section.card.standings",
      el("h2", standingsTitle(event)),
      el("ul.people", shown(standingRows(event, own))),
    )
  );
}

/** The newest first. */
export function nameTags(event, own) {
  const kind = ({ id, away }) => (id === own ? "own" : away ? "faded" : "");
  return event.entrants.map((each) => el(`li.${kind(each)}`, el("bdi", each.name))).reverse();
}

export const headCount = (event) =>
  say("room.players", { count: event.entrants.length, seats: event.plan.max_players });

function status({ event, entrant: own, claims }) {
  if (event.phase === "finished") {
    const place = event.standings.find(([, id]) => id === own)?.[0];
    return [
      winnerTitle(event.standings, event.byTeams),
      place && say("event.placed", { n: place }),
    ];
  }
  const waiting = say(event.phase === "playing" ? "event.playing" : "event.waiting");
  const claim = claims.length > 0 && say("event.claim", { n: claims[0][1] });
  if (!own) return [say("event.onlooker"), claim || waiting];
  if (event.phase === "lobby") return [say("event.in"), waiting];
  const entry = event.rounds
    .at(-1)
    .flat()
    .find(([id]) => id === own);
  if (event.interrupted && entry && !entry[1]) return [say("event.in"), say("event.interrupted")];
  const note = hasBye(event, own) ? say("event.has_bye") : waiting;
  if (!isCup(event)) return [say(entry?.[4] ? "event.rises" : "event.out"), note];
  const [n, , , points] = event.standings.find(([, id]) => id === own) ?? [];
  const headline = n ? say("event.standing", { n, points }) : say("event.in");
  return [headline, entry ? note : say("event.next_round")];
}

export function hasBye(event, entrant) {
  const entries = event?.rounds.at(-1)?.flat() ?? [];
  return entries.some(([id, place, score]) => id === entrant && place && score === null);
}

export function leaveEvent(app) {
  const sure = () => app.place.event.phase === "finished" || confirm(say("event.leave_sure"));
  return button(say("event.leave"), () => sure() && app.leave());
}

export function eventPage(app, switches) {
  const { event, entrant } = app.place;
  const [headline, detail] = status(app.place);
  const card = (title, ...parts) => el("section.card", el("h2", title), ...parts);
  const groups = (event.rounds.at(-1) ?? []).map((group, index) => ({ group, index }));
  const isOwn = ({ group }) => group.some(([id]) => id === entrant);
  const watch = ({ index }) =>
    button(say("event.watch", { n: index + 1 }), () => app.send("watch", { group: index }));
  const showsAll = !isCup(event) && event.phase !== "finished";
  const results = groups
    .filter((each) => !isRunning(each.group) && (showsAll || (isCup(event) && isOwn(each))))
    .sort((a, b) => isOwn(b) - isOwn(a))
    .map(({ group, index }) =>
      card(
        `${say("event.group", { n: index + 1 })} · ${scoreName(event.plan.rounds[event.rounds.length - 1].mode)}`,
        el("ul.people", withShortRows(groupRows(event, group, entrant))),
      ),
    );
  const cards = {
    lobby: () => card(headCount(event), el("ul.cloud", nameTags(event, entrant))),
    playing: () => results,
  }[event.phase]?.() ?? [standingsCard(event, entrant, withShortRows), results];
  return [
    el("h1", event.plan.name),
    el(
      "section.card.centred",
      event.rounds.length > 0 && el("h2", roundTitle(event, event.rounds.length - 1)),
      el("p.headline", headline),
      ownTime(event.times, entrant, event.plan.rounds[event.rounds.length - 1]?.mode),
      el("p", detail),
      event.phase === "playing" &&
        el("div.row", groups.filter(({ group }) => isRunning(group)).map(watch)),
    ),
    ["lobby", "results"].includes(event.phase) && roundCard(event, nextRound(event), app.games),
    cards,
    el("p.centred", leaveEvent(app)),
    el("div.wide", switches),
  ];
}
