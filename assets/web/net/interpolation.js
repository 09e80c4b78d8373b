// Where an entity is drawn when it is not predicted, as in game/systems/client/interpolation.py. Things
// follow their lines. What the server marks as behind is shown between two past snapshots.
import {
  BEND,
  FURTHEST_SLIP,
  GUESS_TICKS,
  SETTLING_TICKS,
  SLIP_SECONDS,
  STEP_UNIT,
} from "./constants.js";

const SAMPLES = 16;

export const fade = (dt) => Math.exp(-dt / SLIP_SECONDS);

export function along({ x, y, dx, dy, tick }, to) {
  return { x: x + dx * (to - tick), y: y + dy * (to - tick) };
}

/** An entity's motion, as far as the snapshots tell of it. `ticks` are the `shown` one and the
 * `past` one. */
export class Path {
  #since;
  #bent = false;
  #samples = [];
  #slip = { x: 0, y: 0 };
  #inPast = false;

  constructor(line) {
    this.line = line;
    this.#since = line.tick;
  }

  /** The server says so with an odd step. */
  get behind() {
    return Math.round(this.line.dx / STEP_UNIT) % 2 !== 0;
  }

  /** Takes a new line, and keeps the jump as slip. */
  renew(line, ticks) {
    const settled = line.tick - this.#since > SETTLING_TICKS;
    const turn = settled ? Math.hypot(line.dx - this.line.dx, line.dy - this.line.dy) : 0;
    this.#bent ||= turn > BEND;
    const drawn = () => (this.#inPast ? this.#pastAt(ticks.past) : along(this.line, ticks.shown));
    const before = drawn();
    this.line = line;
    this.snapshotEnded(line.tick);
    this.#slip = slipped(this.#slip, before, drawn());
  }

  /** For an entity that comes as exact places. */
  measure({ x, y }, tick, ticks) {
    const last = this.line;
    const span = Math.hypot(x - last.x, y - last.y) < FURTHEST_SLIP ? tick - last.tick : Infinity;
    this.renew({ x, y, dx: (x - last.x) / span, dy: (y - last.y) / span, tick }, ticks);
  }

  snapshotEnded(tick) {
    if (this.#samples[this.#samples.length - 1]?.tick === tick) return;
    this.#samples.push({ tick, ...along(this.line, tick) });
    if (this.#samples.length > SAMPLES) this.#samples.shift();
  }

  /** Sets the entity's x and y. */
  place(entity, isOwn, ticks, backdrop, dt) {
    const inPast = !isOwn && this.behind;
    const at = inPast ? this.#pastAt(ticks.past) : along(this.line, ticks.shown);
    if (inPast !== this.#inPast && "x" in entity) this.#slip = slipped({ x: 0, y: 0 }, entity, at);
    this.#inPast = inPast;
    this.#slip.x *= fade(dt);
    this.#slip.y *= fade(dt);
    [entity.x, entity.y] = [at.x + this.#slip.x, at.y + this.#slip.y];
    if (!inPast && (this.#bent || !entity.parts.Bullet)) this.#keepOnMap(entity, ticks, backdrop);
  }

  /** When snapshots are late, it glides on for a while. */
  #pastAt(tick) {
    const newest = this.#samples[this.#samples.length - 1].tick;
    if (tick <= newest) return between(this.#samples, tick);
    return along(this.line, Math.min(tick, newest + GUESS_TICKS));
  }

  /** It may bounce, so nothing is foreseen to cross an edge that it has not yet crossed. */
  #keepOnMap(entity, ticks, { width, height }) {
    const { Look, Player, Bullet } = entity.parts;
    const [inset, past] = [Player || Bullet ? 0 : (Look?.size ?? 0), along(this.line, ticks.past)];
    const within = (value, was, side) =>
      Math.min(Math.max(value, Math.min(inset, was)), Math.max(side - inset, was));
    [entity.x, entity.y] = [within(entity.x, past.x, width), within(entity.y, past.y, height)];
  }
}

/** A slip that also hides a jump from `before` to `after`, unless that is a teleport. */
export function slipped(slip, before, after) {
  const [x, y] = [slip.x + before.x - after.x, slip.y + before.y - after.y];
  return Math.hypot(x, y) < FURTHEST_SLIP ? { x, y } : { x: 0, y: 0 };
}

function between(samples, tick) {
  const index = samples.findIndex((sample) => sample.tick >= tick);
  const [from, to] = [samples[index - 1], samples[index]];
  if (!from || Math.hypot(to.x - from.x, to.y - from.y) > FURTHEST_SLIP) return to;
  const share = (tick - from.tick) / (to.tick - from.tick);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
