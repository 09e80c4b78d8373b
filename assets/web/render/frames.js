// Which frame of a picture an entity shows, as in game/render/frames.py. Each frame of a strip is a
// canvas of its own, so that none bleeds into the next.
import { ART, MOST_FRAMES } from "../net/constants.js";
import { pictureOf } from "./files.js";

const cuts = new WeakMap(); // by strip: its frames, by a key
const wrapped = (number, count) => ((number % count) + count) % count;

/** Sets the entity's `picture`. An animation starts when it is first seen, or is changed. */
export function animate(entity, dt) {
  const { Picture, Animation: animation, Facing } = entity.parts;
  const playing = animation && [Picture?.name, ...Object.values(animation)].join();
  entity.playedFor = playing === entity.playing ? (entity.playedFor ?? 0) + dt : 0;
  entity.playing = playing;
  entity.picture = Picture && frameOf(Picture.name, animation, entity.playedFor, Facing?.left);
}

/** Null for a picture that is not at hand. */
export function frameOf(name, animation = null, seconds = 0, mirrored = false) {
  const strip = pictureOf(name);
  if (!strip) return null;
  const { frames, first = 0, last = 0, rate = 0 } = animation ?? { frames: +!ART.includes(name) };
  const wanted = frames || Math.round(strip.width / strip.height);
  const count = Math.max(1, Math.min(wanted, MOST_FRAMES, strip.width));
  const [from, to] = [wrapped(first, count), wrapped(last, count)];
  const index = from + (Math.floor(seconds * Math.abs(rate)) % (Math.max(0, to - from) + 1));
  if (count === 1 && !mirrored) return strip;
  if (!cuts.has(strip)) cuts.set(strip, new Map());
  const [made, key] = [cuts.get(strip), [count, index, Boolean(mirrored)].join()];
  if (!made.has(key)) made.set(key, cut(strip, count, index, mirrored));
  return made.get(key);
}

function cut(strip, count, index, mirrored) {
  const [width, height] = [Math.floor(strip.width / count), strip.height];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (mirrored) context.setTransform(-1, 0, 0, 1, width, 0);
  context.drawImage(strip, -Math.floor((index * strip.width) / count), 0);
  return canvas;
}
