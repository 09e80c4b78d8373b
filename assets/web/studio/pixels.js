// A small editor for a sprite, pixel by pixel.
import { button, el, form, kept, meaning, styled } from "../ui/dom.js";
import { say } from "../ui/text.js";

export const [USUAL_SIDE, LARGEST_SPRITE] = [16, 32];
const INKS = [
  ...["#1b1f2e", "#6b7490", "#ffffff", "#e5383b", "#ff9420", "#f7d627", "#9be36f", "#1e8a38"],
  ...["#4cc9f0", "#2f4fe0", "#9b4fe0", "#ff8ad8", "#f5c9a0", "#8b5a2b"],
];
const RUBBER = "";

export class PixelEditor {
  #canvas = kept(el("canvas.pixels"));
  #context = this.#canvas.getContext("2d", { willReadFrequently: true });
  #name = kept(el("input", { required: true, maxLength: 26, autocapitalize: "none" }));
  #ink = INKS[3];
  #fills = false;
  #earlier = [];
  #last = null; // the pixel under the finger

  /** It begins from a `picture`, if there is one. */
  constructor(name, picture) {
    const { width = USUAL_SIDE, height = USUAL_SIDE } = picture ?? {};
    Object.assign(this.#canvas, { width, height });
    if (picture) this.#context.drawImage(picture, 0, 0);
    this.#name.value = name.replace(/\.png$/i, "");
    this.#canvas.onpointerdown = (event) => this.#begin(event);
    this.#canvas.onpointermove = (event) => this.#last && this.#drawTo(this.#pixelAt(event));
    this.#canvas.onpointerup = this.#canvas.onpointercancel = () => (this.#last = null);
  }

  /** `save(file)` is given a PNG. */
  show(changed, save, close) {
    const tool = (label, isChosen, choose, kind = "small") => {
      const press = () => (choose(), changed());
      const node = button(label, press, kind);
      node.setAttribute("aria-pressed", isChosen);
      return node;
    };
    const ink = (colour) => {
      const swatch = tool("", colour === this.#ink, () => (this.#ink = colour), "ink");
      return Object.assign(styled(meaning(swatch, colour), { ink: colour }), { ariaLabel: colour });
    };
    const name = () => `${this.#name.value.trim().replace(/\.png$/i, "")}.png`;
    return form(
      "card",
      () => this.#canvas.toBlob((png) => save(new File([png], name()))),
      this.#canvas,
      el("div.palette", INKS.map(ink)),
      el(
        "div.row",
        tool(say("studio.rubber"), this.#ink === RUBBER, () => (this.#ink = RUBBER)),
        tool(say("studio.fill"), this.#fills, () => (this.#fills = !this.#fills)),
        button(say("studio.undo"), () => this.#undo(), "small"),
      ),
      el(
        "div.row",
        Object.assign(this.#name, { ariaLabel: say("studio.file_name") }),
        el("button.primary", say("studio.save")),
        button(
          say("host.cancel"),
          () => (!this.#earlier.length || confirm(say("studio.discard"))) && close(),
        ),
      ),
    );
  }

  #begin(event) {
    this.#canvas.setPointerCapture(event.pointerId);
    this.#earlier.push(this.#context.getImageData(0, 0, this.#canvas.width, this.#canvas.height));
    if (this.#fills) return this.#flood(this.#pixelAt(event), this.#earlier.at(-1));
    this.#drawTo((this.#last = this.#pixelAt(event)));
  }

  #undo() {
    if (this.#earlier.length) this.#context.putImageData(this.#earlier.pop(), 0, 0);
  }

  #pixelAt({ clientX, clientY }) {
    const { left, top, width } = this.#canvas.getBoundingClientRect();
    return [clientX - left, clientY - top].map((px) =>
      Math.floor((px * this.#canvas.width) / width),
    );
  }

  /** A quick finger skips pixels, so this draws a line from the last. */
  #drawTo([x, y]) {
    const [dx, dy] = [this.#last[0] - x, this.#last[1] - y];
    const steps = Math.max(Math.abs(dx), Math.abs(dy), 1);
    for (let n = 0; n <= steps; n++)
      this.#put(Math.round(x + (dx * n) / steps), Math.round(y + (dy * n) / steps));
    this.#last = [x, y];
  }

  #flood(start, { data, width, height }) {
    const colours = new Uint32Array(data.buffer);
    const reached = new Set([start[1] * width + start[0]]);
    for (const at of reached) {
      const [x, y] = [at % width, Math.floor(at / width)];
      this.#put(x, y);
      const beside = [
        x > 0 && at - 1,
        x < width - 1 && at + 1,
        y > 0 && at - width,
        y < height - 1 && at + width,
      ];
      for (const next of beside) if (colours[next] === colours[at]) reached.add(next);
    }
  }

  #put(x, y) {
    this.#context.clearRect(x, y, 1, 1);
    this.#context.fillStyle = this.#ink;
    if (this.#ink !== RUBBER) this.#context.fillRect(x, y, 1, 1);
  }
}
