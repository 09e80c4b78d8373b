// Input packets, and the clock that their echoes set. A WebSocket loses nothing, so each input
// goes once, and every earlier snapshot is acknowledged.
import { AheadClock } from "./clock.js";
import { LONGEST_FRAME, MOST_IN_A_PACKET, NO_ECHO, TICK_RATE } from "./constants.js";
import { encodeInputs } from "./snapshot.js";

export const NEUTRAL = Object.freeze({ x: 0, y: 0, buttons: 0 });
const PERIOD = 1 / 30;
const SLACK = 0.004; // frames do not come exactly on time
const LEAD = 2; // ticks beyond the slowest recent packet
const REMEMBERED = 256;
let packets = 0; // their numbers rise from one match to the next

export class InputSender {
  clock = new AheadClock();
  roundTrip = 0; // in ticks
  #unechoed = [];
  #last = { at: -Infinity, tick: 0, stick: NEUTRAL };

  snapshotCame(now, { tick, echo, held }) {
    if (held === NO_ECHO) return;
    const index = this.#unechoed.findIndex(({ number }) => (number & 0xffff) === echo);
    if (index >= 0) {
      const { at, madeAt } = this.#unechoed.splice(0, index + 1)[index];
      this.clock.inputArrived(madeAt, tick - held, LEAD);
      const sample = Math.max(0, (now - at) * TICK_RATE - held);
      this.roundTrip += (sample - this.roundTrip) / (this.roundTrip ? 10 : 1);
    }
    if (this.#unechoed.length) this.clock.inputMissing(this.#unechoed[0].at, tick, this.roundTrip);
  }

  /** What was on its way over a connection that has gone says nothing of the next one. */
  startAfresh() {
    this.#unechoed = [];
    this.#last.tick = 0;
  }

  /** When one is due, a packet of the `inputs`, by tick, that have not been sent. */
  stamped(now, epoch, newest, inputs) {
    if (now - this.#last.at < PERIOD - SLACK) return null;
    const last = Math.max(newest, ...inputs.keys());
    const sent = this.#last.tick > last ? 0 : this.#last.tick; // the clock may have been set back
    const count = Math.max(1, Math.min(last - Math.max(sent, newest), MOST_IN_A_PACKET));
    const sticks = Array.from({ length: count }, (_, n) => inputs.get(last - count + 1 + n));
    return this.#packet(
      now,
      epoch,
      newest,
      last,
      sticks.map((stick) => stick ?? NEUTRAL),
    );
  }

  /** Without prediction: one input for a past tick, which the server takes at once. */
  immediate(now, epoch, newest, stick) {
    const changed = Object.keys(NEUTRAL).some((key) => stick[key] !== this.#last.stick[key]);
    if (now - this.#last.at < (changed ? PERIOD / 2 : PERIOD) - SLACK) return null;
    return this.#packet(now, epoch, newest, newest, [stick]);
  }

  #packet(now, epoch, newestSnapshot, lastTick, sticks) {
    const number = ++packets;
    // After a hidden tab or a very slow frame, the gap says nothing of the link.
    const madeAt = now - this.#last.at > 2 * LONGEST_FRAME ? now - PERIOD : this.#last.at;
    this.#unechoed = [...this.#unechoed.slice(1 - REMEMBERED), { number, at: now, madeAt }];
    this.#last = { at: now, tick: lastTick, stick: sticks[sticks.length - 1] };
    const header = { epoch, number, newestSnapshot, earlierSnapshots: 0xffffffff, lastTick };
    return encodeInputs(header, sticks);
  }
}
