// Finds what is wrong with a page's layout. Each fault is a sentence.

const [LEAST_TARGET, LEAST_TYPE] = [44, 7]; // px
const SLACK = 1.5; // px
const TARGETS = "button, input, select, summary, .key, .tool";
const SKIPPED = "select, textarea, pre, .cm-editor, .unseen, details:not([open]) > :not(summary)";
// These lie over the page on purpose, so a text is compared only with those of its own sheet.
const SHEETS = "#play, #notice, #news, #dialog, .actions, .countdown, .results, .alert, body";

const isShown = (node) =>
  node.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
  !node.closest(SKIPPED);
const quoted = (node) => `"${(node.textContent || node.ariaLabel || node.id).slice(0, 40)}"`;
const width = (box) => box.right - box.left;
const height = (box) => box.bottom - box.top;
const shared = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});
const isSomething = (box) => width(box) > SLACK && height(box) > SLACK;

/** A box for each line, without the space that a font leaves above and below its letters. */
function linesOf(text, from = 0, to = text.length) {
  const range = new Range();
  range.setStart(text, from);
  range.setEnd(text, to);
  return [...range.getClientRects()].filter(isSomething).map(({ left, top, right, bottom }) => {
    const air = (bottom - top) * 0.22;
    return { left, right, top: top + air, bottom: bottom - air };
  });
}

/** What can be seen of a line, and whether some of it is lost and cannot be scrolled to. */
function seen(line, text) {
  let [box, isCut, canScroll] = [line, false, false];
  for (let node = text.parentElement; node !== document.body; node = node.parentElement) {
    const { overflowX, overflowY } = getComputedStyle(node);
    if (overflowX === "visible" && !node.matches("button")) continue;
    const inside = shared(box, node.getBoundingClientRect());
    if (!isSomething(inside)) return { box: null, isCut: false }; // It is for another page.
    const scrolls = ["auto", "scroll"].includes(overflowY);
    isCut ||= width(inside) < width(box) - SLACK;
    isCut ||= !scrolls && height(inside) < height(box) - SLACK;
    [box, canScroll] = [inside, canScroll || scrolls];
  }
  const isFixed = getComputedStyle(document.body).overflowY === "hidden";
  const size = document.documentElement;
  isCut ||= box.left < -SLACK || box.right > size.clientWidth + SLACK;
  isCut ||= isFixed && !canScroll && (box.top < -SLACK || box.bottom > innerHeight + SLACK);
  return { box, isCut };
}

function* textFaults() {
  const [walker, boxes] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
  for (let text; (text = walker.nextNode()); ) {
    if (!text.data.trim() || !isShown(text.parentElement)) continue;
    const lines = linesOf(text);
    // Nothing but smaller type is left for a name that is one very long word.
    const size = parseFloat(getComputedStyle(text.parentElement).fontSize);
    if (size < LEAST_TYPE && !/^\S{10,}$/.test(text.data)) yield `${quoted(text)} is too fine`;
    const isAddress = /^\S*[/:]\S*$/.test(text.data);
    const words = text.data.matchAll(/[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]{2,}/gu);
    for (const { 0: word, index } of lines.length > 1 && !isAddress ? words : [])
      if (new Set(linesOf(text, index, index + word.length).map(({ top }) => top)).size > 1)
        yield `"${word}" is broken`;
    for (const { box, isCut } of lines.map((line) => seen(line, text))) {
      if (isCut) yield `${quoted(text)} is cut`;
      if (box) boxes.push({ box, text, sheet: text.parentElement.closest(SHEETS) });
    }
  }
  for (const [n, a] of boxes.entries())
    for (const b of boxes.slice(n + 1))
      if (a.box.top < b.box.bottom && b.box.top < a.box.bottom && a.sheet === b.sheet)
        if (a.text !== b.text && isSomething(shared(a.box, b.box)))
          yield `${quoted(a.text)} overlaps ${quoted(b.text)}`;
}

function* targetFaults() {
  if (!matchMedia("(pointer: coarse)").matches) return;
  for (const node of [...document.querySelectorAll(TARGETS)].filter(isShown)) {
    const box = node.getBoundingClientRect();
    if (Math.min(box.width, box.height) < LEAST_TARGET - 0.5) yield `${quoted(node)} is too small`;
  }
}

function* mapFaults() {
  const { match, stage } = window.app.play ?? {};
  if (match?.scene.backdrop.camera !== "whole" || !match.own) return;
  const { backdrop, controls } = match.scene;
  const [a, b] = [0, 1].map((n) => stage.camera.toScreen(n * backdrop.width, n * backdrop.height));
  const map = { left: Math.min(a.x, b.x), right: Math.max(a.x, b.x), top: a.y, bottom: b.y };
  const least = window.app.play.hud.covered ? 80 : 200;
  if (Math.max(width(map), height(map)) < least) yield "the map is too small";
  const parts = `.menu, .clock, .values p, .board, .key, .pen${controls.taps ? ", .hint" : ""}`;
  for (const node of [...document.querySelectorAll(`#play :is(${parts})`)].filter(isShown))
    if (isSomething(shared(map, node.getBoundingClientRect())))
      yield `${quoted(node)} covers the map`;
}

window.layoutFaults = () => [...new Set([...textFaults(), ...targetFaults(), ...mapFaults()])];
