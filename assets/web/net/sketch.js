// A copy of the drawing, as in game/client/match/sketch.py. Its own player's strokes show before
// the server has them.
import { PEN } from "./constants.js";

export class Sketch {
  sheet = 0;
  version = 0;
  #told = new Map(); // by seat and number
  #own = new Map();
  #undone = new Set();
  #growing = null;
  #sentAt = 0;

  get strokes() {
    const all = [...new Map([...this.#told, ...this.#own])];
    return all.filter(([key]) => !this.#undone.has(key)).map(([, stroke]) => stroke);
  }

  apply({ sheet, anew, pieces }) {
    if (anew) this.#told.clear();
    if (sheet !== this.sheet) {
      [this.sheet, this.#growing] = [sheet, null];
      for (const each of [this.#own, this.#undone]) each.clear();
    }
    for (const [seat, number, ink, width, points] of pieces) {
      const key = `${seat} ${number}`;
      if (!points.length) this.#told.delete(key);
      else if (this.#told.has(key)) this.#told.get(key).points.push(...points);
      else this.#told.set(key, { key, seat, number, ink, width, points });
    }
    this.version++;
  }

  press(seat, ink, width) {
    const number = Math.floor(Math.random() * 2 ** 31);
    const key = `${seat} ${number}`;
    this.#growing = { key, seat, number, ink, width, points: [], sent: 0, sentAt: 0 };
    this.#own.set(key, this.#growing);
  }

  move([x, y]) {
    const [lastX, lastY] = this.#growing?.points.at(-1) ?? [Infinity, 0];
    if (!this.#growing || Math.hypot(x - lastX, y - lastY) < PEN.LEAST_STEP) return;
    this.#growing.points.push([x, y]);
    this.version++;
  }

  lift() {
    this.#growing = null;
  }

  /** The `draw` command that undoes the last stroke of that seat, if it has one. */
  undo(seat) {
    const last = this.strokes.filter((stroke) => stroke.seat === seat).at(-1);
    if (!last) return null;
    this.#undone.add(last.key);
    this.#own.delete(last.key);
    this.lift();
    this.version++;
    return { sheet: this.sheet, stroke: last.number };
  }

  /** The next piece of one's own, if it is time to send one. */
  due(now) {
    if (now < this.#sentAt + PEN.SENDING_SECONDS) return null;
    for (const stroke of this.#own.values()) {
      const { key, number, ink, width, sent, sentAt } = stroke;
      const points = stroke.points.slice(sent, sent + PEN.POINTS_AT_ONCE);
      if (points.length) {
        stroke.sent += points.length;
        this.#sentAt = stroke.sentAt = now;
        return { sheet: this.sheet, stroke: number, ink, width, points };
      }
      if (stroke !== this.#growing && now > sentAt + PEN.PATIENCE_SECONDS) this.#own.delete(key);
    }
    return null;
  }
}
