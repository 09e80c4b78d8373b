// Runs the player's own entity ahead of the server, with the server's own rules.
import {
  FRESH_TICKS,
  FURTHEST_SLIP,
  JUDGED,
  MOST_WRONG,
  RULE,
  STATE,
  TICK_RATE,
  WRONG,
} from "./constants.js";
import { NEUTRAL } from "./input_sender.js";
import { interpret } from "./interpreter.js";
import { fade } from "./interpolation.js";
import { BadTree, decodeTree } from "./tree.js";

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The scene's rules in running order, or null if they are not enough to move a player by. */
export function rulesOf(scene) {
  if (!scene.predictable || scene.mods.some((mod) => mod.predicted)) return null;
  const texts = new Map(Object.entries(scene.rules ?? {}));
  const [rules, names] = [[], scene.predicted.filter((name) => texts.has(name))];
  let steps = 0;
  try {
    for (const name of names) {
      const tree = decodeTree(texts.get(name), scene);
      if ((steps += tree.steps) > RULE.MOST_STEPS) throw new BadTree("they take too many steps");
      rules.push(interpret(tree));
    }
  } catch (error) {
    if (!(error instanceof BadTree)) throw error;
    console.warn(`Playing without prediction, since a rule is refused: ${error.message}`);
    return null;
  }
  return rules.length ? rules : null;
}

export class Prediction {
  inputs = new Map(); // by tick, from the newest snapshot on
  corrections = 0; // those that moved the player
  #scene;
  #rules;
  #entity = null;
  #parts = new Map(); // at #tick
  #tick = 0;
  #truth = null;
  #places = new Map(); // by tick
  #slip = { x: 0, y: 0 };
  #wrong = [];

  constructor(scene, rules) {
    this.#scene = scene;
    this.#rules = rules;
  }

  /** Some mod keeps moving the player in a way that no rule tells of. */
  get hopeless() {
    return this.#scene.mods.length > 0 && this.#wrong.filter(Boolean).length >= MOST_WRONG;
  }

  /** Takes the server's word on a past tick, and plays on again from there. */
  reconcile(tick, entity) {
    const guess = entity === this.#entity && this.#places.get(tick);
    const [reached, before] = [Math.max(this.#tick, tick), this.#places.get(this.#tick)];
    for (const past of this.inputs.keys()) if (past < tick) this.inputs.delete(past);
    this.#entity = entity;
    this.#truth = { tick, parts: entity.sent };
    this.#rewind();
    this.#playUntil(reached);
    const after = this.#places.get(reached);
    const known = guess && before && after;
    const slip = known && {
      x: this.#slip.x + before.x - after.x,
      y: this.#slip.y + before.y - after.y,
    };
    this.#slip = known && Math.hypot(slip.x, slip.y) < FURTHEST_SLIP ? slip : { x: 0, y: 0 };
    // Only the server kills, so stopping dead is no fault of the prediction.
    if (!known || entity.sent.Status?.state === STATE.DEAD) return;
    const error = distance(guess, entity.sent.Position);
    this.corrections += error > 0.01;
    this.#wrong = [...this.#wrong.slice(1 - JUDGED), error > WRONG];
  }

  /** Plays up to a tick with this stick, and sets the entity's parts, x and y to what is drawn.
   * `played(tick, parts)` is called after each tick that is new. */
  advance(tick, stick, dt, played) {
    const goal = Math.max(Math.ceil(tick), this.#truth.tick);
    if (goal < this.#tick) {
      // The clock was set back.
      for (const later of this.inputs.keys()) if (later > goal) this.inputs.delete(later);
      this.#rewind();
    }
    // After a long frame, older ticks are too late for the server to hear of.
    const held = this.inputs.get(this.#tick) ?? NEUTRAL;
    for (let each = this.#tick + 1; each <= goal; each++)
      if (!this.inputs.has(each)) this.inputs.set(each, each > goal - FRESH_TICKS ? stick : held);
    this.#playUntil(goal, played);

    this.#entity.parts = Object.fromEntries(this.#parts);
    const now = this.#places.get(goal);
    if (!now) return;
    const [previous, back] = [this.#places.get(goal - 1) ?? now, Math.max(0, goal - tick)];
    for (const axis of ["x", "y"]) {
      this.#slip[axis] *= fade(dt);
      this.#entity[axis] = now[axis] + (previous[axis] - now[axis]) * back + this.#slip[axis];
    }
  }

  #rewind() {
    const { tick, parts } = this.#truth;
    this.#parts = new Map(Object.entries(parts).map(([name, fields]) => [name, { ...fields }]));
    this.#tick = tick;
    this.#places.clear();
    this.#notePlace();
  }

  #playUntil(goal, played) {
    const { backdrop, begins } = this.#scene;
    const { width, height } = backdrop;
    while (this.#tick < goal) {
      const tick = ++this.#tick;
      const [time, round_time] = [tick / TICK_RATE, (tick - begins) / TICK_RATE];
      const facts = { dt: 1 / TICK_RATE, tick, time, round_time, width, height };
      this.#parts.set("Input", { ...(this.inputs.get(tick) ?? NEUTRAL) });
      for (const rule of this.#rules) rule(this.#parts, facts);
      this.#notePlace();
      played?.(tick, this.#parts);
    }
  }

  #notePlace() {
    if (this.#parts.has("Position"))
      this.#places.set(this.#tick, { ...this.#parts.get("Position") });
  }
}
