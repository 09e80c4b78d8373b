// A stick that appears under a thumb.
import { el } from "./dom.js";

const RADIUS = 48; // CSS px

export class Thumb {
  node = el("div.stick", { hidden: true }, el("div.knob"));
  id = null; // of its pointer
  push = { x: 0, y: 0 }; // of length 1 at most
  #middle;

  get isDown() {
    return this.id !== null;
  }

  press(id, x, y) {
    if (this.isDown) return;
    [this.id, this.#middle] = [id, { x, y }];
    this.move(id, x, y);
  }

  move(id, x, y) {
    if (id !== this.id) return;
    // The ring trails a thumb that goes past its edge, so that turning back is always short.
    const over = Math.max(1, Math.hypot(x - this.#middle.x, y - this.#middle.y) / RADIUS);
    const [dx, dy] = [(x - this.#middle.x) / over, (y - this.#middle.y) / over];
    this.#middle = { x: x - dx, y: y - dy };
    this.push = { x: dx / RADIUS, y: dy / RADIUS };
    Object.assign(this.node.style, { left: `${x - dx}px`, top: `${y - dy}px` });
    Object.assign(this.node.firstChild.style, {
      left: `calc(50% + ${dx}px)`,
      top: `calc(50% + ${dy}px)`,
    });
    this.node.hidden = false;
  }

  lift(id) {
    if (id === this.id) [this.id, this.push, this.node.hidden] = [null, { x: 0, y: 0 }, true];
  }
}
