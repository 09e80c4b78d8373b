// Players in lists: their colours and emblems.
import { el } from "./dom.js";
import { PLAYER_COLOURS, PLAYER_EMBLEMS } from "../net/constants.js";
import { figure } from "../render/figures.js";

function emblem(id) {
  const pick = (list) => list[(id - 1) % list.length];
  const canvas = el("canvas.emblem", { width: 96, height: 96 });
  const context = canvas.getContext("2d");
  context.scale(4, 4);
  figure(context, 12, 12, {
    shape: pick(PLAYER_EMBLEMS),
    size: 10,
    colour: pick(PLAYER_COLOURS),
  });
  return canvas;
}

export function person({ id, name }, kind, before, after) {
  return el(`li.${kind}`, before, emblem(id), el("bdi.name", name), after);
}

export function standingRows(rows, ownId) {
  return rows.map(([place, id, name, score]) =>
    person(
      { id, name },
      id === ownId ? "own" : "",
      el("span.place", place),
      el("span.score", score),
    ),
  );
}
