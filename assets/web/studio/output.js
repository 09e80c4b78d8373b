// What a game prints, and the engine's notes about it.
import { el } from "../ui/dom.js";
import { say } from "../ui/text.js";

const [MOST_PARTS, MOST_NOTES] = [100, 30];
const PLACE = /\bproject\/([^,/]+), line (\d+): /;

/** A note without the name of the worker's folder, and its `file` and `line` if it has those. */
export function readNote(whole) {
  const [place = "", file, line] = PLACE.exec(whole) ?? [];
  const text = whole
    .replace(place, "")
    .replace(/\.? Skipping it\.$/, "")
    .replace(/\/games\/pupil\S*/, "");
  return { file, line: Number(line), text: text.replace(/\b\w+_[0-9a-f]{6}: /, "") };
}

/** For a worker that had to be stopped. */
export const haltNote = ({ cause, place }) =>
  PLACE.test(place) && cause !== "crash"
    ? place + say(`studio.halt_${cause}`)
    : `${say(`studio.halt_${cause}`)} ${place}`;

export class Output {
  #root;
  #goTo;
  #notes = new Set();

  constructor(root, goTo) {
    [this.#root, this.#goTo] = [root, goTo];
    this.clear();
  }

  clear() {
    this.#root.replaceChildren();
    this.#root.dataset.empty = say("studio.output");
    this.#notes.clear();
  }

  print(text) {
    this.#add(el("span.printed", text));
    this.#root
      .querySelectorAll(".printed")
      .forEach((part, n, all) => n < all.length - MOST_PARTS && part.remove());
  }

  /** Gives the note as it was read, unless it has been shown already. */
  note(whole) {
    if (whole.includes("no setup(mod) function")) return null; // The next note says more.
    if (this.#notes.has(whole) || this.#notes.size >= MOST_NOTES) return null;
    this.#notes.add(whole);
    const note = readNote(whole);
    const place = note.file && el("b", say("studio.place", note), " ");
    this.#add(el("p.note", { onclick: () => this.#goTo(note) }, place, note.text));
    return note;
  }

  #add(node) {
    const { scrollTop, clientHeight, scrollHeight } = this.#root;
    this.#root.append(node);
    if (scrollTop + clientHeight > scrollHeight - 30)
      this.#root.scrollTop = this.#root.scrollHeight;
  }
}
