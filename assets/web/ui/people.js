// Players in lists: their colours and emblems.
import { el, rowButton, styled } from "./dom.js";
import { PLAYER_COLOURS, PLAYER_EMBLEMS } from "../net/constants.js";
import { css, figure } from "../render/figures.js";
import { shortName } from "./names.js";
import { numberText, say } from "./text.js";

/** The `group` is a room or a board, which knows its teams and its players' styles. */
function emblem(id, { teams, members = [], styles = {} } = {}) {
  const [colour, shape] = styles[id] ??
    members.find((each) => each.id === id)?.style ?? [id - 1, id - 1];
  const team = teams?.find(({ members }) => members.includes(id));
  return emblemCanvas(shape, team?.colour ?? PLAYER_COLOURS[colour % PLAYER_COLOURS.length]);
}

export function emblemCanvas(index, colour) {
  const canvas = el("canvas.emblem", { width: 96, height: 96 });
  const context = canvas.getContext("2d");
  context.scale(4, 4);
  figure(context, 12, 12, {
    shape: PLAYER_EMBLEMS[index % PLAYER_EMBLEMS.length],
    size: 10,
    colour,
  });
  return canvas;
}

export function person({ id, name }, kind, before, after, group) {
  return el(`li.${kind}`, before, emblem(id, group), el("bdi.name", name), after);
}

export function standingRows(rows, ownId, group) {
  return rows.map(([place, id, name, score]) =>
    person(
      { id, name },
      id === ownId ? "own" : "",
      el("span.place", place),
      el("span.score", numberText(score)),
      group,
    ),
  );
}

/** Those who were removed, the latest first, each with a button that undoes it. */
export function removedList(removed, restore) {
  const row = ({ id, name }) =>
    el(
      "li",
      el("bdi.name.quiet", name),
      rowButton(say("room.undo"), () => restore(id), say("room.restore", { name })),
    );
  return (
    removed.length > 0 &&
    el("div.removed", el("h2", say("room.removed")), el("ul.people", removed.map(row).reverse()))
  );
}

export function teamRow({ name, colour }, after, kind = "") {
  return styled(el(`li.team.${kind}`, el("bdi.name", say(name)), after), { team: css(colour) });
}

/** The live ranking: of the teams, where there are any. */
export function boardRows(board, ownId) {
  const { rows, teams } = board;
  const row = (team) =>
    teamRow(team, el("span.score", team.score), team.members.includes(ownId) ? "own" : "");
  const short = rows.map(([place, id, name, score]) => [place, id, shortName(name), score]);
  return teams ? teams.map(row) : standingRows(short, ownId, board);
}

export function teamTitle(teams) {
  const scores = teams.map(({ score }) => score).sort((a, b) => b - a);
  const names = teams.filter(({ score }) => score === scores[0]).map(({ name }) => say(name));
  const details = { names: names.join(", "), score: scores.join("–") };
  return say(names.length === 1 ? "room.team_wins" : "room.team_tie", details);
}
