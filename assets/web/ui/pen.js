// The pen's tools, and the strokes that a finger or the mouse makes.
import { PEN } from "../net/constants.js";
import { css } from "../render/figures.js";
import { el, setText, styled } from "./dom.js";
import { say } from "./text.js";

const isLight = (colour) => (colour >> 16) + ((colour >> 8) & 255) + (colour & 255) > 3 * 128;

export class Pen {
  tools = el("div.pen", { hidden: true });
  #chosen = { ink: 0, width: 0 };
  #match = null; // while its player may draw
  #finger = null;
  #paper;
  #send;
  #undo = tool("undo", () => this.#takeBack());

  /** `toMap(x, y)` is from the screen, and `send(piece)` sends a `draw`. */
  constructor(paper, toMap, send) {
    [this.#paper, this.#send] = [paper, send];
    const choice = (kind, index, look) => {
      const node = tool(kind, () => this.#choose(kind, index), styled(el("i"), look));
      return Object.assign(node, { kind, index });
    };
    this.tools.append(
      ...PEN.INKS.map((ink, n) => choice("ink", n, { ink: css(ink), side: "26px" })),
      ...PEN.WIDTHS.map((width, n) => choice("width", n, { ink: "#fff", side: `${width}px` })),
      this.#undo,
    );
    const move = ({ pointerId, clientX, clientY }) => {
      if (pointerId !== this.#finger || !this.#match) return;
      const [{ x, y }, { width, height }] = [toMap(clientX, clientY), this.#match.scene.backdrop];
      const within = (value, side) => Math.max(0, Math.min(Math.round(value), side));
      this.#match.sketch.move([within(x, width), within(y, height)]);
    };
    paper.onpointerdown = (event) => {
      if (!event.isPrimary || !this.#match) return;
      paper.setPointerCapture((this.#finger = event.pointerId));
      this.#match.sketch.press(this.#seat, this.#chosen.ink, this.#chosen.width);
      move(event);
    };
    paper.onpointermove = move;
    paper.onpointerup = paper.onpointercancel = ({ pointerId }) => {
      if (pointerId === this.#finger) this.#match?.sketch.lift();
    };
    addEventListener("keydown", ({ code, ctrlKey, metaKey }) => {
      if (code === "KeyZ" && (ctrlKey || metaKey)) this.#takeBack();
    });
  }

  get #seat() {
    return this.#match.own.sent.Player.id;
  }

  /** Call it in every frame. `now` is in seconds. */
  follow(match, now) {
    const hasPen = Boolean(match.own?.sent.Pen) && match.ended === Infinity;
    if (hasPen && this.tools.hidden) {
      this.#choose("ink", isLight(match.scene.backdrop.colour) ? 0 : 1);
      this.#choose("width", 0);
    }
    if (!hasPen) match.sketch.lift();
    this.#match = hasPen ? match : null;
    this.tools.hidden = this.#paper.hidden = !hasPen;
    setText(this.#undo, say("pen.undo"));
    const piece = match.sketch.due(now);
    if (piece) this.#send(piece);
  }

  #choose(kind, index) {
    this.#chosen[kind] = index;
    for (const node of this.tools.children)
      if (node.kind === kind) node.classList.toggle("chosen", node.index === index);
  }

  #takeBack() {
    const piece = this.#match?.sketch.undo(this.#seat);
    if (piece) this.#send(piece);
  }
}

/** It does not wait as a button does, since a second tap on Undo is meant. */
function tool(kind, press, ...children) {
  const node = el(`div.tool.${kind}`, { onpointerdown: press }, ...children);
  node.setAttribute("role", "button");
  return node;
}
