// Clock sync, as in netcode/replication/clock.py. Times are seconds.
import { CLOCK, LONGEST_STALL, STALL_MARGIN, STALL_SECONDS, TICK_RATE } from "./constants.js";

const { SAMPLES, OUTLIERS, STEP_SAMPLES, SLEW, JUMP_TICKS, DEAD_BAND } = CLOCK;

/** Follows the high end of a noisy measurement, changing too gently to be seen. */
class Offset {
  target = null;
  #samples = [];
  #value = 0;
  #readAt = null;

  add(sample, margin) {
    this.#samples = [...this.#samples.slice(1 - SAMPLES), sample];
    const latest = this.#samples.slice(-STEP_SAMPLES);
    // The other end has stalled and lost time, or the route has changed. The past misleads.
    if (Math.max(...latest) + margin < this.target - JUMP_TICKS) this.#samples = latest;
    const ordered = [...this.#samples].sort((a, b) => b - a);
    this.target = ordered[Math.floor((OUTLIERS * ordered.length) / SAMPLES)] + margin;
  }

  read(now, extra = 0) {
    const error = this.target + extra - this.#value;
    const most = SLEW * (now - this.#readAt) * TICK_RATE;
    if (this.#readAt === null || Math.abs(error) > JUMP_TICKS) this.#value += error;
    else if (Math.abs(error) > DEAD_BAND) this.#value += Math.max(-most, Math.min(most, error));
    this.#readAt = now;
    return this.#value;
  }
}

/** The tick to predict, so that inputs reach the server before it plays them. */
export class AheadClock {
  #offset = new Offset();
  #stalls = []; // longest first

  get known() {
    return this.#offset.target !== null;
  }

  inputArrived(madeAt, serverTick, margin) {
    this.#offset.add(serverTick - madeAt * TICK_RATE, margin);
  }

  /** A link that has stalled will stall again: the lead covers that for a while. */
  inputMissing(sentAt, serverTick, roundTripTicks) {
    const behind = serverTick - sentAt * TICK_RATE + STALL_MARGIN - this.#offset.target;
    const late = Math.min(behind, LONGEST_STALL - roundTripTicks);
    if (this.known && late > 0)
      this.#stalls = [...this.#stalls.filter((stall) => stall.late > late), { sentAt, late }];
  }

  tick(now) {
    while (this.#stalls[0]?.sentAt < now - STALL_SECONDS) this.#stalls.shift();
    return now * TICK_RATE + this.#offset.read(now, this.#stalls[0]?.late);
  }
}

/** The tick at which to show other players, so that there is a snapshot on either side. */
export class BehindClock {
  #offset = new Offset();

  snapshotArrived(now, tick, margin) {
    this.#offset.add(now * TICK_RATE - tick, margin);
  }

  tick(now) {
    return now * TICK_RATE - this.#offset.read(now);
  }
}
