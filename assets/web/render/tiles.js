// Draws a level's tiles. They are painted into small canvases once, since a whole map can have tens
// of thousands in view.
import { PIXEL_ART_HEIGHT, TILES } from "../net/constants.js";
import { css } from "./figures.js";
import { frameOf } from "./frames.js";
import { stamp } from "./marks.js";

const ACROSS = 8; // tiles in a chunk, each way
const MOST_PIXELS = 128; // across a tile in a chunk

export class Tiles {
  #chunks = new Map(); // those that the last frame drew, by a key
  #paintedFrom = [];

  /** The context has the camera's transform, in which a px of the map is `scale` device pixels. */
  draw(context, level, camera, scale) {
    const { size, columns, rows, kinds } = level;
    const pixels = Math.min(Math.ceil(size * scale), MOST_PIXELS);
    const pictures = kinds.map(({ picture }) => frameOf(picture));
    this.#forgetStale(level, [level, pixels, ...pictures]);
    const [side, before] = [size * ACROSS, this.#chunks];
    const inView = (middle, count) => [
      Math.max(0, Math.floor((middle - camera.reach) / side)),
      Math.min(Math.ceil(count / ACROSS) - 1, Math.floor((middle + camera.reach) / side)),
    ];
    const [[left, right], [top, bottom]] = [inView(camera.x, columns), inView(camera.y, rows)];
    const overlapping = side + 1 / scale; // or the ground would show through the seams
    this.#chunks = new Map();
    context.imageSmoothingEnabled = !pictures.some((each) => each?.height <= PIXEL_ART_HEIGHT);
    for (let down = top; down <= bottom; down++)
      for (let across = left; across <= right; across++) {
        const key = `${across} ${down}`;
        const chunk = before.get(key) ?? paint(level, across, down, pixels, pictures);
        this.#chunks.set(key, chunk);
        context.drawImage(chunk, across * side, down * side, overlapping, overlapping);
      }
    context.imageSmoothingEnabled = true;
  }

  #forgetStale({ changed, columns }, sources) {
    if (sources.some((each, n) => each !== this.#paintedFrom[n])) this.#chunks.clear();
    this.#paintedFrom = sources;
    const chunkOf = (tile) => Math.floor(tile / ACROSS);
    for (const number of changed)
      this.#chunks.delete(`${chunkOf(number % columns)} ${chunkOf(number / columns)}`);
    changed.clear();
  }
}

function paint({ codes, columns, rows, kinds }, across, down, pixels, pictures) {
  const sides = { width: ACROSS * pixels, height: ACROSS * pixels };
  const canvas = Object.assign(document.createElement("canvas"), sides);
  const context = canvas.getContext("2d");
  for (let y = 0; y < Math.min(ACROSS, rows - down * ACROSS); y++)
    for (let x = 0; x < Math.min(ACROSS, columns - across * ACROSS); x++) {
      const code = codes[(down * ACROSS + y) * columns + across * ACROSS + x];
      const [{ picture, colour }, box] = [kinds[code], [x * pixels, y * pixels, pixels, pixels]];
      if (colour !== null || (picture && !pictures[code])) {
        context.fillStyle = css(colour ?? TILES.MISSING);
        context.fillRect(...box);
      }
      if (pictures[code]) stamp(context, pictures[code], ...box);
    }
  return canvas;
}
