// A copy of one match. It runs no rules: things follow their lines, and other players are
// interpolated between snapshots.
import { FURTHEST_SLIP, NO_ECHO, SLIP_SECONDS, STATE, TICK_RATE } from "./constants.js";
import { decodeSnapshot, encodeInputs, quantise } from "./snapshot.js";

const CLOCK_SAMPLES = 60;
const LONGEST_LEAD = 8; // ticks
const FURTHEST_GUESS = 30;
const ticksNow = () => (performance.now() / 1000) * TICK_RATE;

export class Match {
  entities = new Map();
  own = null;
  newest = 0;
  tick = 0; // the one that is shown
  heardAt = performance.now();
  #delays = [];
  #offset = null;
  #roundTrip = 0;
  #sentAt = new Map();

  constructor(scene) {
    this.scene = scene;
  }

  get living() {
    return [...this.entities.values()].filter(
      ({ parts, line }) => line && parts.Player && parts.Status?.state !== STATE.DEAD,
    );
  }

  apply(buffer) {
    const snapshot = decodeSnapshot(buffer, this.scene);
    if (!snapshot) return;
    const { tick } = snapshot;
    this.#time(snapshot);
    snapshot.states.forEach((state) => this.#update(state));
    for (const { id, ...line } of snapshot.lines) {
      if (this.entities.has(id)) this.#renew(this.entities.get(id), { ...line, tick });
    }
    this.own = this.entities.get(snapshot.own) ?? null;
    if (this.own?.parts.Position) this.#measureOwn(tick);
    for (const entity of this.entities.values()) {
      if (!entity.line || !entity.parts.Player) continue;
      entity.samples.push({ tick, ...along(entity.line, tick) });
      if (entity.samples.length > 16) entity.samples.shift();
    }
  }

  inputs(number, stick) {
    this.#sentAt.set(number & 0xff, ticksNow());
    // A WebSocket loses nothing, so all the earlier snapshots are acknowledged. The tick is past,
    // so that the server takes the input at once.
    const acks = { newestSnapshot: this.newest, earlierSnapshots: 0xffffffff };
    const header = { epoch: this.scene.epoch, number, ...acks, lastTick: this.newest };
    return encodeInputs(header, [quantise(stick)]);
  }

  /** Sets each entity's x and y to where it is drawn. */
  advance(dt, watching) {
    const sorted = [...this.#delays].sort((a, b) => a - b);
    const error = sorted[0] - (this.#offset ??= sorted[0]);
    this.#offset += Math.abs(error) > FURTHEST_GUESS ? error : error * Math.min(1, dt * 2);
    const present = Math.min(ticksNow() - this.#offset, this.newest + FURTHEST_GUESS);
    const jitter = Math.min(sorted[Math.floor(sorted.length * 0.9)] - sorted[0], FURTHEST_GUESS);
    const past = present - this.scene.snapshotTicks - Math.ceil(jitter);
    this.tick = watching ? past : present + Math.min(this.#roundTrip / 2, LONGEST_LEAD);

    const fade = Math.exp(-dt / SLIP_SECONDS);
    for (const entity of this.entities.values()) {
      if (!entity.line) continue;
      entity.slipX *= fade;
      entity.slipY *= fade;
      const { x, y } = along(entity.line, this.tick);
      Object.assign(entity, { x: x + entity.slipX, y: y + entity.slipY });
      const unforeseeable =
        entity.parts.Player &&
        !entity.present.includes(this.scene.extrapolated) &&
        entity !== this.own;
      if (unforeseeable) Object.assign(entity, between(entity.samples, past));
    }
  }

  #time({ tick, echo, held }) {
    this.newest = tick;
    this.heardAt = performance.now();
    const delay = ticksNow() - tick;
    // After the server has stalled, its ticks are later for good.
    const stalled = this.#delays.slice(-5).every((each) => each > this.#offset + FURTHEST_GUESS);
    this.#delays = [...this.#delays.slice(stalled ? -4 : 1 - CLOCK_SAMPLES), delay];
    if (held !== NO_ECHO && this.#sentAt.has(echo & 0xff)) {
      const sample = Math.max(0, ticksNow() - this.#sentAt.get(echo & 0xff) - held);
      this.#roundTrip += (sample - this.#roundTrip) / 20;
    }
  }

  #update({ id, present, values }) {
    if (!present.length) return void this.entities.delete(id);
    if (!this.entities.has(id))
      this.entities.set(id, { parts: {}, samples: [], slipX: 0, slipY: 0 });
    const entity = this.entities.get(id);
    const kept = Object.entries(entity.parts).filter(([name]) => present.includes(name));
    entity.parts = Object.fromEntries([...kept, ...values]);
    entity.present = present;
    if (!present.includes("Position")) entity.line = null;
  }

  /** The own entity comes as an exact position, with no line. */
  #measureOwn(tick) {
    const { x, y } = this.own.parts.Position;
    const last = this.own.line;
    const moved = last && Math.hypot(x - last.x, y - last.y) < FURTHEST_SLIP;
    const [dx, dy] = moved
      ? [(x - last.x) / (tick - last.tick), (y - last.y) / (tick - last.tick)]
      : [0, 0];
    this.#renew(this.own, { x, y, dx, dy, tick });
  }

  #renew(entity, line) {
    const [before, after] = [along(entity.line ?? line, this.tick), along(line, this.tick)];
    const [slipX, slipY] = [entity.slipX + before.x - after.x, entity.slipY + before.y - after.y];
    const small = Math.hypot(slipX, slipY) < FURTHEST_SLIP;
    Object.assign(entity, { line, slipX: slipX * small, slipY: slipY * small });
  }
}

function along({ x, y, dx, dy, tick }, to) {
  return { x: x + dx * (to - tick), y: y + dy * (to - tick) };
}

function between(samples, tick) {
  const index = samples.findIndex((sample) => sample.tick >= tick);
  const to = samples.at(index);
  const from = samples[index - 1];
  if (!from || Math.hypot(to.x - from.x, to.y - from.y) > FURTHEST_SLIP)
    return { x: to.x, y: to.y };
  const share = (tick - from.tick) / (to.tick - from.tick);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
