// Runs the player's own entity ahead of the server, with the server's own rules.
import {
  FRESH_TICKS,
  FURTHEST_SLIP,
  JUDGED,
  MOST_WRONG,
  RULE,
  STATE,
  TICK_RATE,
  TOLERANCE,
  WRONG,
} from "./constants.js";
import { NEUTRAL } from "./input_sender.js";
import { interpret } from "./interpreter.js";
import { fade, slipped } from "./interpolation.js";
import { BadTree, decodeTree } from "./tree.js";

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The scene's rules in running order, or null if they are not enough to move a player by. */
export function rulesOf(scene, level) {
  if (!scene.predictable || scene.mods.some((mod) => mod.predicted)) return null;
  const texts = new Map(Object.entries(scene.rules ?? {}));
  const [rules, names] = [[], scene.predicted.filter((name) => texts.has(name))];
  let steps = 0;
  try {
    for (const name of names) {
      const tree = decodeTree(texts.get(name), scene, level);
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
  #tick = 0;
  #truth = null;
  #history = new Map(); // the entity's parts, by tick
  #slip = { x: 0, y: 0 };
  #wrong = [];
  #pressed = 0;

  constructor(scene, rules) {
    this.#scene = scene;
    this.#rules = rules;
  }

  /** Some mod keeps moving the player in a way that no rule tells of. */
  get hopeless() {
    return this.#scene.mods.length > 0 && this.#wrong.filter(Boolean).length >= MOST_WRONG;
  }

  /** Takes the server's word on a past tick. If it differs, plays on again from there. */
  reconcile(tick, entity) {
    const [guess, truth] = [entity === this.#entity && this.#history.get(tick), entity.sent];
    for (const byTick of [this.inputs, this.#history])
      for (const past of byTick.keys()) if (past < tick) byTick.delete(past);
    [this.#entity, this.#truth] = [entity, { tick, parts: truth }];
    // Only the server kills, so stopping dead is no fault of the prediction.
    if (guess?.Position && truth.Position && truth.Status?.state !== STATE.DEAD) {
      const error = distance(guess.Position, truth.Position);
      this.corrections += error > TOLERANCE;
      this.#wrong = [...this.#wrong.slice(1 - JUDGED), error > WRONG];
    }
    if (guess && agree(guess, truth)) return;
    const [reached, before] = [Math.max(this.#tick, tick), this.#placeAt(this.#tick)];
    this.#rewind();
    this.#playUntil(reached);
    const after = this.#placeAt(reached);
    this.#slip = guess && before && after ? slipped(this.#slip, before, after) : { x: 0, y: 0 };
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
    // On a fast screen, a frame may have no new tick. A press in it counts in the next.
    const fresh = { ...stick, buttons: stick.buttons | this.#pressed };
    this.#pressed = goal > this.#tick ? 0 : fresh.buttons;
    // After a long frame, older ticks are too late for the server to hear of.
    const held = this.inputs.get(this.#tick) ?? NEUTRAL;
    for (let each = this.#tick + 1; each <= goal; each++)
      if (!this.inputs.has(each)) this.inputs.set(each, each > goal - FRESH_TICKS ? fresh : held);
    this.#playUntil(goal, played);

    this.#entity.parts = this.#history.get(goal);
    const now = this.#placeAt(goal);
    if (!now) return;
    const previous = this.#placeAt(goal - 1) ?? now;
    const back = distance(previous, now) < FURTHEST_SLIP ? Math.max(0, goal - tick) : 0;
    for (const axis of ["x", "y"]) {
      this.#slip[axis] *= fade(dt);
      this.#entity[axis] = now[axis] + (previous[axis] - now[axis]) * back + this.#slip[axis];
    }
  }

  /** Each tick that has been played and that no snapshot has yet confirmed, with its parts. */
  get unconfirmed() {
    return [...this.#history].filter(([tick]) => tick > this.#truth.tick);
  }

  #rewind() {
    const { tick, parts } = this.#truth;
    this.#tick = tick;
    this.#history = new Map([[tick, parts]]);
  }

  #playUntil(goal, played) {
    const { backdrop, begins } = this.#scene;
    const { width, height } = backdrop;
    while (this.#tick < goal) {
      const entity = new Map(Object.entries(this.#history.get(this.#tick)));
      const tick = ++this.#tick;
      const [time, round_time] = [tick / TICK_RATE, (tick - begins) / TICK_RATE];
      const facts = { dt: 1 / TICK_RATE, tick, time, round_time, width, height };
      const input = this.inputs.get(tick) ?? NEUTRAL;
      entity.set("Input", input);
      if (input.aim !== undefined && entity.has("Aim")) entity.set("Aim", { angle: input.aim });
      for (const rule of this.#rules) rule(entity, facts);
      this.#history.set(tick, Object.fromEntries(entity));
      played?.(tick, this.#history.get(tick));
    }
  }

  #placeAt(tick) {
    return this.#history.get(tick)?.Position;
  }
}

/** Floats travel as 32 bits. */
function agree(guess, truth) {
  const close = (a, b) => a === b || Math.abs(a - b) <= Math.max(TOLERANCE, 1e-6 * Math.abs(b));
  const same = ([name, fields]) =>
    Object.keys(fields).every((field) => close(guess[name]?.[field], fields[field]));
  const names = (parts) =>
    Object.keys(parts)
      .filter((name) => name !== "Input")
      .join();
  return names(guess) === names(truth) && Object.entries(truth).every(same);
}
