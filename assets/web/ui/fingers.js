// A screen that comes up in the middle of play ignores fingers until they have paused.

const QUIET_MS = 600;
const HELD_MS = 3000; // for a finger whose lifting is never reported
const down = new Set();
let [lastAt, timer] = [-Infinity, null];

function note({ type, pointerId }) {
  down[type === "pointerdown" ? "add" : "delete"](pointerId);
  lastAt = performance.now();
}

for (const kind of ["pointerdown", "pointerup", "pointercancel"])
  addEventListener(kind, note, true);

export function ignoreBusyFingers() {
  if (down.size) lastAt = performance.now();
  watch();
}

function watch() {
  const isBusy = performance.now() - lastAt < (down.size ? HELD_MS : QUIET_MS);
  if (!isBusy) down.clear();
  document.body.classList.toggle("busy", isBusy);
  clearTimeout(timer);
  if (isBusy) timer = setTimeout(watch, 50);
}
