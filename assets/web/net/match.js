// A copy of one match: its entities, its two clocks, and the inputs that it owes. It is told the
// time, in seconds, and needs no page.
import { carry } from "./carrying.js";
import { BehindClock } from "./clock.js";
import {
  FURTHEST_GUESS,
  FURTHEST_PREDICTION,
  MOST_LAG,
  STATE,
  UNPREDICTED_LEAD,
} from "./constants.js";
import { InputSender, NEUTRAL } from "./input_sender.js";
import { Path, along } from "./interpolation.js";
import { showOwnShots } from "./own_shots.js";
import { Prediction, rulesOf } from "./prediction.js";
import { Sketch } from "./sketch.js";
import { decodeSnapshot, quantise } from "./snapshot.js";

export class Match {
  // By id. Each has its `parts`, and one that has a place has a `path`, an x and a y.
  entities = new Map();
  own = null;
  newest = 0; // snapshot
  tick = 0; // the one that is shown
  hit = false; // a bullet touches the own entity in this frame, whatever the server will say
  ended = Infinity; // the tick at which the round was decided
  aim; // radians, while the player has one
  prediction = null; // null when the own entity follows the server's word
  sketch = new Sketch();
  #past = 0;
  #sender = new InputSender();
  #behind = new BehindClock();
  #untimed = null; // when the newest snapshot came, until a frame has taken note of it
  #unstamped = NEUTRAL; // the stick, while nothing is predicted

  /** A new scene of the same match keeps the `earlier` one's clocks and inputs. */
  constructor(scene, earlier = null, level = null) {
    [this.scene, this.level] = [scene, scene.level ? level : null];
    const rules = rulesOf(scene, this.level);
    if (rules) this.prediction = new Prediction(scene, rules);
    if (earlier?.scene.match !== scene.match) return;
    [this.#sender, this.#behind, this.sketch] = [earlier.#sender, earlier.#behind, earlier.sketch];
    this.#sender.startAfresh();
    if (rules && earlier.prediction) this.prediction.inputs = earlier.prediction.inputs;
  }

  get living() {
    return [...this.entities.values()].filter(
      ({ parts, path }) => path && parts.Player && parts.Status?.state !== STATE.DEAD,
    );
  }

  get respawning() {
    return Boolean(this.own?.sent.Respawning);
  }

  get #ticks() {
    return { shown: this.tick, past: this.#past };
  }

  apply(buffer, now) {
    const snapshot = decodeSnapshot(buffer, this.scene);
    if (!snapshot) return;
    const { tick } = snapshot;
    [this.newest, this.#untimed] = [tick, now];
    this.#sender.snapshotCame(now, snapshot);
    snapshot.states.forEach((state) => this.#update(state));
    for (const { id, angle, ...place } of snapshot.lines) {
      const [entity, line] = [this.entities.get(id), { ...place, tick }];
      if (entity?.sent.Heading && angle !== undefined) entity.sent.Heading = { angle };
      if (entity?.path) entity.path.renew(line, this.#ticks);
      else if (entity) entity.path = new Path(line);
    }
    const own = (this.own = this.entities.get(snapshot.own) ?? null);
    // The own entity comes as an exact position, with no line.
    const { Position } = own?.sent ?? {};
    if (Position && own.path) own.path.measure(Position, tick, this.#ticks);
    else if (Position) own.path = new Path({ ...Position, dx: 0, dy: 0, tick });
    for (const entity of this.entities.values()) entity.path?.snapshotEnded(tick);
    if (own) this.prediction?.reconcile(tick, own);
    if (this.prediction?.hopeless) this.prediction = null;
  }

  /** The server's world stands still from that tick on, and so must ours. */
  end(tick) {
    [this.ended, this.prediction] = [tick, null];
    if (this.own) this.own.parts = this.own.sent;
  }

  /** One frame: sets each entity's x and y to where it is drawn. */
  advance(now, dt, stick, watching) {
    const { newest, scene, own } = this;
    this.aim = scene.controls.aim ? stick.aim : undefined;
    // Only the newest: those that queued behind a long frame say nothing of the link.
    if (this.#untimed !== null)
      this.#behind.snapshotArrived(this.#untimed, newest, scene.snapshotTicks);
    [this.#untimed, this.hit] = [null, false];
    this.#past = Math.min(this.#behind.tick(now), newest + FURTHEST_PREDICTION);
    const predicts = this.prediction && own && !watching;
    // Someone who only watches sees players and bullets at one and the same tick.
    this.tick = watching ? this.#past : predicts ? this.#predictedTick(now) : this.#guessedTick();
    // The server looks no further back, so on a slower link others are carried forward.
    this.#past = Math.max(this.#past, this.tick - MOST_LAG);
    const ticks = this.#ticks;
    const lag = this.#sender.clock.known ? this.tick - this.#past : 0;
    const input = quantise({ ...stick, aim: this.aim }, lag);
    this.#unstamped = predicts ? null : input;
    for (const [id, entity] of this.entities)
      if (id >= 0) entity.path?.place(entity, entity === own, ticks, scene.backdrop, dt);
    const collides = scene.predicted.includes("Collision");
    if (predicts)
      this.prediction.advance(this.tick, input, dt, (tick, parts) => {
        this.hit ||= collides && this.#touchesBullet(tick, parts);
      });
    const unconfirmed = predicts ? this.prediction.unconfirmed : [];
    showOwnShots(this.entities, unconfirmed, this.tick);
    const isDown = (tick) => this.prediction.inputs.get(tick)?.buttons & 1;
    const press = unconfirmed.find(([tick]) => isDown(tick) && !isDown(tick - 1));
    carry([...this.entities.values()], own, press, this.tick, dt);
  }

  /** After `advance`: the input packet that is due, if one is. */
  packet(now) {
    const { newest, scene } = this;
    return this.#unstamped
      ? this.#sender.immediate(now, scene.epoch, newest, this.#unstamped)
      : this.#sender.stamped(now, scene.epoch, newest, this.prediction.inputs);
  }

  #predictedTick(now) {
    const { clock } = this.#sender;
    const ahead = clock.known ? clock.tick(now) : this.newest;
    return Math.min(Math.max(ahead, this.newest), this.newest + FURTHEST_PREDICTION);
  }

  #guessedTick() {
    const lead = this.scene.snapshotTicks + Math.min(this.#sender.roundTrip / 2, UNPREDICTED_LEAD);
    return Math.min(this.#past + lead, this.newest + FURTHEST_GUESS);
  }

  #touchesBullet(tick, { Position: at, Look: look, Status }) {
    const { width, height } = this.scene.backdrop;
    if (!at || !look || Status?.state !== STATE.NORMAL) return false;
    for (const { parts, path } of this.entities.values()) {
      if (!(path && parts.Bullet && parts.Look)) continue;
      const { x, y } = along(path.line, tick);
      const onMap = x >= 0 && y >= 0 && x <= width && y <= height;
      if (onMap && Math.hypot(x - at.x, y - at.y) <= look.size + parts.Look.size) return true;
    }
    return false;
  }

  /** `sent` is the server's word. It differs from `parts` for an entity that is predicted. */
  #update({ id, present, values }) {
    if (!present.length) return void this.entities.delete(id);
    if (!this.entities.has(id)) this.entities.set(id, { sent: {} });
    const entity = this.entities.get(id);
    const kept = Object.entries(entity.sent).filter(([name]) => present.includes(name));
    entity.parts = entity.sent = Object.fromEntries([...kept, ...values]);
    entity.present = present;
    if (!present.includes("Position")) entity.path = null;
  }
}
