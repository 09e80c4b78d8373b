// Shows as many items as fit in a box, and the rest in turn.
import { el, kept, setText } from "./dom.js";
import { fitNames } from "./names.js";

const PAGE_MS = 8000;

export class Pager {
  counter = kept(el("span.pages"));
  #items = [];
  #page = 0;
  #timer;
  #subject;

  constructor(selector) {
    this.node = kept(el(selector));
    new ResizeObserver(() => this.#layOut()).observe(this.node);
  }

  /** It stays on its page while the `subject` stays the same. Call it with `node` on the page. */
  show(items, subject) {
    this.#items = items;
    if (subject !== this.#subject) {
      [this.#page, this.#subject] = [0, subject];
      clearInterval(this.#timer);
      this.#timer = setInterval(() => this.turn(1), PAGE_MS);
    }
    this.#layOut();
  }

  turn(step) {
    if (this.#items.length > this.node.childElementCount) {
      this.#page += step;
      this.#layOut();
    }
  }

  #layOut() {
    const pages = [];
    for (let rest = this.#items; rest.length && this.node.isConnected; ) {
      this.node.replaceChildren(...rest);
      const bottom = this.node.getBoundingClientRect().bottom + 1;
      const over = rest.findIndex((item, n) => n && item.getBoundingClientRect().bottom > bottom);
      pages.push(over < 0 ? rest : rest.slice(0, over));
      rest = rest.slice(pages.at(-1).length);
    }
    this.#page = (this.#page + pages.length) % pages.length || 0;
    this.node.replaceChildren(...(pages[this.#page] ?? []));
    fitNames(this.node);
    setText(this.counter, pages.length > 1 ? `${this.#page + 1} / ${pages.length}` : "");
  }
}
