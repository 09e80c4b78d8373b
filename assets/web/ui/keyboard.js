// A phone's keyboard covers the foot of the page, and does not shrink it.
import { styled } from "./dom.js";

const LEAST_KEYBOARD = 100; // px

/** Keeps `node` to what can be seen while a field in it has the keyboard. */
export function keepAboveKeyboard(node) {
  const view = window.visualViewport;
  const fit = () => {
    const isTyping =
      document.activeElement.matches("input") && node.contains(document.activeElement);
    const isCovered = innerHeight - view.height > LEAST_KEYBOARD;
    node.classList.toggle("typing", isTyping && isCovered);
    styled(node, { "seen-top": `${view.offsetTop}px`, "seen-height": `${view.height}px` });
  };
  for (const kind of ["resize", "scroll"]) view?.addEventListener(kind, fit);
}
