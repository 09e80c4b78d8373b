// Keeps the last seconds of a match, and shows a moment of them again, slowly.
import { FURTHEST_SLIP, TICK_RATE } from "../net/constants.js";
import { along } from "../net/interpolation.js";
import { Match } from "../net/match.js";

const [BEFORE, AFTER] = [1.6 * TICK_RATE, 0.4 * TICK_RATE];
const SPEED = 0.5;

export class Tape {
  #frames = [];

  /** After each snapshot. An entity's `parts` are replaced, and never changed, so they can be kept. */
  record({ entities, newest: tick }) {
    const things = new Map();
    for (const [id, { parts, path }] of entities)
      if (path) things.set(id, { parts, path: { line: path.line }, ...along(path.line, tick) });
    this.#frames.push({ tick, things });
    while (this.#frames[0].tick < tick - 2 * (BEFORE + AFTER)) this.#frames.shift();
  }

  /** Null until all of that moment has come, and for one whose beginning it has missed. */
  replayOf(moment, match) {
    const [from, to] = [moment.tick - BEFORE, moment.tick + AFTER];
    const frames = this.#frames.filter(({ tick }) => tick >= from);
    const isWhole = frames.at(-1)?.tick >= to && frames[0].tick < moment.tick - BEFORE / 2;
    return isWhole ? new Replay(match, frames, moment) : null;
  }
}

/** A stage draws it as it does any match. */
class Replay extends Match {
  #frames;

  constructor({ scene, level, sketch }, frames, moment) {
    super({ ...scene, predictable: false }, null, level);
    Object.assign(this, { sketch, moment, tick: frames[0].tick });
    this.#frames = frames;
  }

  /** Gives the seconds of play that pass in `dt`, or 0 once it is over. */
  play(dt) {
    this.tick += dt * SPEED * TICK_RATE;
    const index = this.#frames.findIndex(({ tick }) => tick > this.tick);
    if (index < 0) return 0;
    const [from, to] = [this.#frames[index - 1], this.#frames[index]];
    const share = (this.tick - from.tick) / (to.tick - from.tick);
    for (const id of this.entities.keys()) if (!from.things.has(id)) this.entities.delete(id);
    for (const [id, thing] of from.things) {
      const next = to.things.get(id) ?? thing;
      const [dx, dy] = [next.x - thing.x, next.y - thing.y];
      const moved = Math.hypot(dx, dy) < FURTHEST_SLIP ? share : 0;
      const place = { x: thing.x + dx * moved, y: thing.y + dy * moved };
      this.entities.set(id, Object.assign(this.entities.get(id) ?? {}, thing, place));
    }
    return dt * SPEED || Number.MIN_VALUE;
  }
}
