// One rule for every button: a press counts once, and only for what the button said when the finger
// went down. A button that has just appeared, changed or been pressed waits a moment, visibly.
import { PRESS_SECONDS } from "../net/constants.js";

const WAIT_MS = PRESS_SECONDS * 1000;
const SAME_PLACE = 24; // px between the two taps of a double tap
const meanings = new WeakMap();
const timers = new WeakMap();
let atFingerDown = null;
let last = null; // the last press that counted

/** A button whose label holds a changing figure, or says too little, has a `means` of its own. */
const meaningOf = (button) =>
  [button.disabled, button.dataset.means ?? button.textContent, button.ariaLabel].join();

function wait(button) {
  button.setAttribute("aria-disabled", "true");
  clearTimeout(timers.get(button));
  timers.set(
    button,
    setTimeout(() => button.removeAttribute("aria-disabled"), WAIT_MS),
  );
}

/** Call it whenever a button has been put on the page or brought up to date. */
export function noteButton(button) {
  if (meanings.get(button) !== meaningOf(button)) wait(button);
  meanings.set(button, meaningOf(button));
}

function counts({ detail, clientX, clientY, timeStamp }, control) {
  const isSoon = last && timeStamp - last.timeStamp < WAIT_MS;
  if (!detail) return !(isSoon && last.control === control); // by the keyboard
  if (isSoon && Math.hypot(clientX - last.clientX, clientY - last.clientY) < SAME_PLACE)
    return false;
  if (control.nodeName !== "BUTTON") return true;
  const hasChanged = atFingerDown?.control === control && atFingerDown.ready !== meaningOf(control);
  return !hasChanged && !control.hasAttribute("aria-disabled");
}

function noteFinger({ target }) {
  const control = target.closest?.("button");
  const ready = control && !control.hasAttribute("aria-disabled") && meaningOf(control);
  atFingerDown = { control, ready };
}

function guard(event) {
  const control = event.target.closest?.("button, summary, a");
  if (!control) return;
  if (counts(event, control)) {
    const { clientX, clientY, timeStamp } = event;
    last = { control, clientX, clientY, timeStamp };
    if (control.nodeName === "BUTTON") wait(control);
  } else {
    event.preventDefault();
    event.stopPropagation();
  }
  atFingerDown = null;
}

addEventListener("pointerdown", noteFinger, true);
addEventListener("click", guard, true);
addEventListener("input", () => (last = null), true); // after typing, Enter is another press
