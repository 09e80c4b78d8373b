// Draws a backdrop: the floor, its grid and edge, the paths on it, and the decor.
import { css, figure } from "./figures.js";

const MINIMAP_TILES = 80; // across, at most

const GRID = 0x6f86d6;
const EDGE = 0x5b7cfa;
const EDGE_LINES = [
  [10, 0.15],
  [2.5, 0.9],
]; // a width, and an opacity

export function drawScenery(context, backdrop, camera, hasEdge) {
  const { width, height, colour, paths, decor } = backdrop;
  const chase = backdrop.camera === "chase"; // there, the floor runs on to the horizon
  const span = (middle, side) =>
    chase
      ? [middle - camera.reach, middle + camera.reach]
      : [Math.max(0, middle - camera.reach), Math.min(side, middle + camera.reach)];
  const [[left, right], [top, bottom]] = [span(camera.x, width), span(camera.y, height)];
  context.fillStyle = css(colour);
  context.fillRect(left, top, right - left, bottom - top);

  if (backdrop.grid) {
    const step = Math.max(backdrop.grid, camera.reach / 40);
    context.fillStyle = css(GRID, 0.2);
    for (let x = Math.ceil(left / step) * step; x <= right; x += step)
      context.fillRect(x - 0.5, top, 1, bottom - top);
    for (let y = Math.ceil(top / step) * step; y <= bottom; y += step)
      context.fillRect(left, y - 0.5, right - left, 1);
  }
  for (const [lineWidth, opacity] of hasEdge && !chase ? EDGE_LINES : []) {
    Object.assign(context, { lineWidth, strokeStyle: css(EDGE, opacity) });
    context.strokeRect(0, 0, width, height);
  }
  for (const path of paths) drawPath(context, path, camera);
  for (const [x, y, shape, size, tint, angle] of decor) {
    if (camera.sees(x, y, size * 1.5)) figure(context, x, y, { shape, size, colour: tint }, angle);
  }
}

function drawPath(context, { points, strokes, closed }, camera) {
  const stretches = points
    .slice(0, closed ? undefined : -1)
    .map((from, n) => [from, points[(n + 1) % points.length]]);
  Object.assign(context, { lineCap: "butt", lineJoin: "round" });
  for (const [lineWidth, colour, dashed] of strokes) {
    Object.assign(context, { lineWidth, strokeStyle: css(colour) });
    context.beginPath();
    let joined = false;
    // The first stretch goes again at the end, or a closed path would have a notch there.
    [...stretches, ...(closed && !dashed ? stretches.slice(0, 1) : [])].forEach(([from, to], n) => {
      const reach = lineWidth + Math.hypot(to[0] - from[0], to[1] - from[1]);
      const drawn = !(dashed && n % 2) && camera.sees(...from, reach);
      if (drawn && !joined) context.moveTo(...from);
      if (drawn) context.lineTo(...to);
      joined = drawn;
    });
    context.stroke();
  }
}

/** The whole map in a small box: its closed paths, its solid tiles, and the players that are known. */
export function drawMinimap(canvas, match, focus) {
  const { width, height, paths } = match.scene.backdrop;
  const context = canvas.getContext("2d");
  const scale = (canvas.width * 0.94) / Math.max(width, height);
  const margin = canvas.width * 0.03;
  canvas.height = height * scale + 2 * margin; // which also wipes it
  context.setTransform(scale, 0, 0, scale, (canvas.width - width * scale) / 2, margin);
  const dot = canvas.width / scale / 40;
  Object.assign(context, { strokeStyle: "#93a0cc", lineWidth: dot, lineJoin: "round" });
  for (const { points } of paths.filter((path) => path.closed)) {
    context.beginPath();
    points.forEach((point) => context.lineTo(...point));
    context.closePath();
    context.stroke();
  }
  if (match.level) drawSolidTiles(context, match.level);
  for (const entity of match.living)
    figure(context, entity.x, entity.y, { shape: 0, size: dot, colour: entity.parts.Look?.colour });
  if (focus) figure(context, focus.x, focus.y, { shape: 0, size: dot * 1.5, colour: 0xffffff });
}

/** A large level is sampled, since it has more tiles than the minimap has pixels. */
function drawSolidTiles(context, { solid, size, columns, rows }) {
  const step = Math.ceil(Math.max(columns, rows) / MINIMAP_TILES);
  context.beginPath();
  for (let row = 0; row < rows; row += step)
    for (let column = 0; column < columns; column += step)
      if (solid[row][column]) context.rect(column * size, row * size, step * size, step * size);
  context.fillStyle = "#93a0cc";
  context.fill();
}
