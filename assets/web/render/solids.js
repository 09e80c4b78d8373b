// What the perspective view draws, as in game/render/solids.py. A batch is a model's name, and
// rows of x, y, z, angle, length, width, height, colour and opacity.
import { GHOST_OPACITY, SHAPES, VIEW } from "../net/constants.js";
import { FLAME } from "./effects.js";

const { SHADOW, SHADOW_SIZE, LAMPLIGHT_SIZE, LAMP_REACH, FADE_FROM, FADE_TO } = VIEW;
const SEAM = 1; // px by which the stretches of a path overlap
const modelOf = (shape) => SHAPES[shape] ?? "BALL";

class Batches extends Map {
  add(model, ...row) {
    if (!this.has(model)) this.set(model, []);
    this.get(model).push(...row);
  }

  addShadow(x, y, angle, size, opacity) {
    this.add(
      "SPOT",
      x,
      y,
      0,
      angle,
      size * SHADOW_SIZE,
      size * SHADOW_SIZE,
      0,
      0,
      opacity * SHADOW,
    );
  }

  addLine([x, y], [toX, toY], width, colour, opacity, longer = 0) {
    const [angle, half] = [Math.atan2(toY - y, toX - x), Math.hypot(toX - x, toY - y) / 2 + longer];
    this.add("PATCH", (x + toX) / 2, (y + toY) / 2, 0, angle, half, width / 2, 0, colour, opacity);
  }

  list() {
    return [...this].map(([model, rows]) => ({ model, rows }));
  }
}

/** Those that lie `flat` are painted in their order, under all that stand. */
export function fixedSolids({ paths, decor, perspective: look }) {
  const [flat, standing] = [new Batches(), new Batches()];
  paths.forEach((path) => layPath(flat, path));
  const grown = { BLOCK: "TOWER", TREE: look.skyline === "peaks" ? "PINE" : "TREE" };
  for (const [x, y, shape, size, colour, angle] of decor) {
    const model = modelOf(shape);
    standing.add(grown[model] ?? model, x, y, 0, angle, size, size, size, colour, 1);
    if (grown[model]) flat.addShadow(x, y, angle, size, 1);
  }
  for (const [model, x, y, angle, ...rest] of look.solids) {
    standing.add(model, x, y, 0, angle, ...rest, 1);
    if (model !== "LAMP") continue;
    const under = [x + Math.sin(angle) * LAMP_REACH, y - Math.cos(angle) * LAMP_REACH];
    flat.add("SPOT", ...under, 0, 0, LAMPLIGHT_SIZE, LAMPLIGHT_SIZE, 0, VIEW.LAMPLIGHT, 0.16);
  }
  return { flat: flat.list(), standing: standing.list() };
}

/** The rows of a fixed batch that the camera may see, copied into its spare array. */
export function inView({ model, rows, seen }, camera, far) {
  const [cos, sin] = [Math.cos(camera.angle), Math.sin(camera.angle)];
  const spread = camera.width / 2 / camera.focal + Math.abs(camera.roll) * 1.5;
  let count = 0;
  for (let at = 0; at < rows.length; at += VIEW.FIELDS) {
    const x = rows[at] - camera.x;
    const y = rows[at + 1] - camera.y;
    const reach = 2.2 * (rows[at + 4] + rows[at + 5]);
    const ahead = x * cos + y * sin;
    if (ahead - reach > far || Math.abs(y * cos - x * sin) - reach > ahead * spread) continue;
    for (let field = 0; field < VIEW.FIELDS; field++) seen[count++] = rows[at + field];
  }
  return { model, rows: seen.subarray(0, count) };
}

/** A rectangle for each stretch, long enough to close the gap on the outside of a bend. */
function layPath(flat, { points, strokes, closed }) {
  const ends = points
    .slice(0, closed ? undefined : -1)
    .map((_, n) => points[(n + 1) % points.length]);
  const ways = ends.map(([x, y], n) => Math.atan2(y - points[n][1], x - points[n][0]));
  const bend = (n) => {
    const [before, after] = [n - 1, n].map(
      (m) => ways[closed ? (m + ways.length) % ways.length : m],
    );
    return Math.min(Math.acos(Math.cos(after - before)) || 0, Math.PI / 2);
  };
  for (const [width, colour, dashed] of strokes)
    ends.forEach((end, n) => {
      const mitre = (Math.tan(Math.max(bend(n), bend(n + 1)) / 2) * width) / 2 + SEAM;
      if (!(dashed && n % 2)) flat.addLine(points[n], end, width, colour, 1, dashed ? 0 : mitre);
    });
}

/** `skids` are the marks that tyres have left. */
export function movingSolids(entities, skids, camera) {
  const [flat, opaque, clear, cards] = [new Batches(), new Batches(), new Batches(), []];
  for (const { from, to, left } of skids) flat.addLine(from, to, 4, 0, left / 2);
  entities.forEach((entity) => layMarks(flat, entity));
  for (const { x, y, angle, parts, picture } of entities.filter((each) => each.parts.Look)) {
    const [{ shape, size }, colour] = [parts.Look, parts.Look.colour & 0xffffff];
    const near = Math.min(1, (camera.ahead(x, y) - FADE_TO) / (FADE_FROM - FADE_TO));
    const opacity = near * (parts.Ghost ? GHOST_OPACITY : 1);
    if (!(opacity > 0)) continue;
    const turn = angle ?? VIEW.SPINNING.includes(shape) * camera.seconds * VIEW.SPIN;
    const batches = opacity < 1 ? clear : opaque;
    flat.addShadow(x, y, turn, size, opacity);
    if (picture) {
      const scale = size / Math.max(picture.width, picture.height);
      const sizes = [size, picture.width * scale, picture.height * scale];
      cards.push({ model: "CARD", rows: [x, y, 0, camera.angle, ...sizes, 0, opacity], picture });
    } else batches.add(modelOf(shape), x, y, 0, turn, size, size, size, colour, opacity);
    const flicker = size * (1 + 0.06 * Math.sin(camera.seconds * 70));
    if (parts.Motor?.boosting)
      batches.add("FLAMES", x, y, 0, turn, flicker, size, size, FLAME, opacity);
  }
  return { flat: flat.list(), standing: [...cards, ...opaque.list(), ...clear.list()] };
}

function layMarks(flat, { x, y, angle = 0, parts }) {
  const { Rectangle: box, Line: line } = parts;
  if (box)
    flat.add("PATCH", x, y, 0, angle, box.width / 2, box.height / 2, 0, box.colour & 0xffffff, 1);
  if (!line) return;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const end = (a, b) => [x + a * cos - b * sin, y + a * sin + b * cos];
  flat.addLine(
    end(line.x, line.y),
    end(line.to_x, line.to_y),
    line.width,
    line.colour & 0xffffff,
    1,
  );
}
