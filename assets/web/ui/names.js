// Long names, made short enough for a ranking or a tag. No name is ever broken inside a word.
import { LONG_NAME } from "../net/constants.js";

const SMALLEST = 5; // px
const LONG_WORD = /[\p{LC}\p{M}\d]{8,}\p{P}*/gu; // Scripts with no capitals, as Chinese, may break.
let everyone = [];
let shortened = new Map();

/** The names of a `place`, which short names must keep apart. */
export function useNames({ room, event }) {
  const names = [...(event?.entrants ?? []), ...(room?.members ?? [])].map(({ name }) => name);
  if (names.join() !== everyone.join()) [everyone, shortened] = [names, new Map()];
}

/** As in "Anastasia O.", with as many letters as tell that person from the others. */
export function shortName(name) {
  if (shortened.size > 1000) shortened.clear();
  if (!shortened.has(name)) shortened.set(name, shorten(name, everyone));
  return shortened.get(name);
}

export function shorten(name, others) {
  const endsOf = (text) => [text.split(" ")[0], text.split(" ").at(-1)];
  const [first, last] = endsOf(name);
  const letters = last.match(/\P{M}\p{M}*/gu) ?? [];
  const hasASurname = name.includes(" ") && /^\p{L}/u.test(last) && !name.startsWith("[");
  if ([...name].length <= LONG_NAME || !hasASurname) return name;
  const namesakes = others
    .filter((other) => other !== name)
    .map(endsOf)
    .filter(([each]) => each === first);
  for (let count = 1; count < letters.length - 1; count++) {
    const start = letters.slice(0, count).join("");
    if (!namesakes.some(([, each]) => each.startsWith(start))) return `${first} ${start}.`;
  }
  return name;
}

/** The same blanks of a text, with each that is someone's name made short. */
export const withShortNames = (blanks = {}) =>
  Object.fromEntries(
    Object.entries(blanks).map(([key, text]) => [
      key,
      everyone.includes(text) ? shortName(text) : text,
    ]),
  );

/** Makes each name under `root` fit its place: by its short form, and then by smaller type. */
export function fitNames(root) {
  const names = [...root.querySelectorAll(".name")];
  for (const name of names) {
    name.style.fontSize = "";
    if (name.whole && name.textContent === shortName(name.whole)) name.textContent = name.whole;
  }
  for (const name of names.filter((each) => shareThatFits(each) < 0.85))
    if (everyone.includes(name.textContent))
      name.textContent = shortName((name.whole = name.textContent));
  const sizes = names.map((name) => [shareThatFits(name), getComputedStyle(name).fontSize]);
  for (const [n, [share, usual]] of sizes.entries())
    if (share > 0 && share < 0.9999) shrink(names[n], usual, share);
  root.querySelectorAll("h1:not(.name), .headline, .values bdi").forEach(fitWords);
}

/** A heading may take several lines, so only its longest word has to fit. */
function fitWords(heading) {
  heading.style.fontSize = "";
  const text = heading.firstChild;
  const widths = [...(text?.data ?? "").matchAll(LONG_WORD)].map(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    return [...range.getClientRects()].reduce((sum, part) => sum + part.width, 0);
  });
  const share = heading.getBoundingClientRect().width / Math.max(...widths);
  if (share > 0 && share < 0.9999) shrink(heading, getComputedStyle(heading).fontSize, share);
}

function shrink(node, usual, share) {
  node.style.fontSize = `${Math.max(SMALLEST, parseFloat(usual) * share * 0.96)}px`;
}

function shareThatFits(name) {
  const text = new Range();
  text.selectNodeContents(name);
  return name.getBoundingClientRect().width / text.getBoundingClientRect().width;
}

globalThis.addEventListener?.("resize", () => fitNames(document));

/** The same rows, with each one's name made short. */
export function withShortRows(rows) {
  for (const name of rows.map((row) => row.querySelector(".name")))
    name.textContent = shortName(name.textContent);
  return rows;
}
