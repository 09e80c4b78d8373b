// Players in lists: their colours and emblems, from the file that the desktop reads.
import { el } from "./dom.js";
import { SHAPES, figure } from "../render/figures.js";

let palette;

export async function loadPalette() {
  palette = await (await fetch("/palette.json")).json();
}

function emblem(id) {
  const pick = (list) => list[(id - 1) % list.length];
  const canvas = el("canvas.emblem", { width: 96, height: 96 });
  const context = canvas.getContext("2d");
  context.scale(4, 4);
  figure(context, 12, 12, {
    shape: SHAPES.indexOf(pick(palette.emblems)),
    size: 10,
    colour: parseInt(pick(palette.players), 16),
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
