// Fingers, mouse and keyboard, laid out as the mode's controls declare.
import { el, fill } from "./dom.js";
import { isPhone } from "./storage.js";
import { say } from "./text.js";

const STICK_RADIUS = 48; // CSS px
const DEAD_ZONE = 0.18;
const STEERING_RADIUS = 100; // px of the map
// By place on the keyboard, whatever its layout.
const DIRECTIONS = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  up: ["ArrowUp", "KeyW"],
  down: ["ArrowDown", "KeyS"],
};
export const BUTTON_KEYS = [
  ["Space", "Space"],
  ["ShiftLeft", "Shift"],
  ["KeyZ", "Z"],
  ["KeyX", "X"],
];

/** Null unless one is being used. Browsers offer gamepads only on https and on localhost. */
function readGamepad(wheel) {
  const pad = document.hasFocus() && [...(navigator.getGamepads?.() ?? [])].find(Boolean);
  if (!pad) return null;
  const value = (index) => pad.buttons[index]?.value ?? 0;
  const axis = (index) => (Math.abs(pad.axes[index]) > DEAD_ZONE ? pad.axes[index] : 0);
  const x = axis(0) || value(15) - value(14);
  const y = (wheel && value(6) - value(7)) || axis(1) || value(13) - value(12);
  const buttons = [0, 1, 2, 3].reduce((bits, index) => bits | ((value(index) > 0.5) << index), 0);
  return x || y || buttons ? { x, y, buttons } : null;
}

export class Pad {
  touch = isPhone;
  #root;
  #controls = { stick: false, buttons: [] };
  #held = new Set(); // key codes
  #tapped = new Set(); // a press shorter than a frame still counts
  #fingers = new Map(); // the key under each pointer
  #keys = [];
  #drag = null;
  #mouse = null;
  #ring = el("div.stick", { hidden: true }, el("div.knob"));

  constructor(root, tap) {
    this.#root = root;
    root.onpointerdown = (event) => {
      this.touch = event.pointerType !== "mouse";
      if (!this.#press(event)) tap(event.clientX, event.clientY);
    };
    root.onpointermove = (event) => this.#move(event);
    root.onpointerup = root.onpointercancel = (event) => this.#lift(event);
    // iOS zooms on a double tap or a pinch whatever the page's viewport says.
    for (const kind of ["touchstart", "gesturestart", "contextmenu"]) {
      root.addEventListener(kind, (event) => event.preventDefault(), { passive: false });
    }
    addEventListener("keydown", (event) => {
      if (event.target.closest("#page") || !root.offsetWidth) return;
      this.#held.add(event.code);
      this.#tapped.add(event.code);
      this.#mouse = Object.values(DIRECTIONS).flat().includes(event.code) ? null : this.#mouse;
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.release());
  }

  layOut(controls) {
    this.#controls = controls;
    const key = (label, code) => Object.assign(el("div.key", label), { code });
    const steering = controls.wheel
      ? [key("◀\ufe0e", "ArrowLeft"), key("▶\ufe0e", "ArrowRight")]
      : [];
    const buttons = controls.buttons.map((name, index) => key(say(name), BUTTON_KEYS[index][0]));
    this.#keys = [...steering, ...buttons];
    this.#root.classList.toggle("keyed", this.#keys.length > 0);
    fill(this.#root, this.#ring, el("div.keys.left", steering), el("div.keys.right", buttons));
  }

  release() {
    this.#held.clear();
    this.#fingers.clear();
    this.#drag = this.#mouse = null;
    this.#ring.hidden = true;
  }

  read(camera, watching) {
    this.#root.classList.toggle("watching", watching);
    const down = new Set([...this.#held, ...this.#tapped, ...this.#fingers.values()]);
    this.#tapped.clear();
    this.#root.classList.toggle("touch", this.touch);
    for (const key of this.#keys) key.classList.toggle("down", down.has(key.code));
    const [left, right, up, back] = Object.values(DIRECTIONS).map((codes) =>
      codes.some((code) => down.has(code)),
    );
    const buttons = BUTTON_KEYS.reduce(
      (bits, [code], index) => bits | (down.has(code) << index),
      0,
    );
    let [x, y] = [right - left, back - up];
    const gamepad = readGamepad(this.#controls.wheel);
    if (gamepad) return gamepad;
    // Thumbs have no pedal: the throttle is down by itself, and both arrows at once are the brake.
    if (this.#controls.wheel)
      return { x, y: this.touch && !y ? (left && right ? 1 : -1) : y, buttons };
    if (this.#drag) [x, y] = [this.#drag.dx / STICK_RADIUS, this.#drag.dy / STICK_RADIUS];
    else if (this.#mouse && !x && !y && camera.zoom) {
      [x, y] = [this.#mouse.x - camera.anchorX, this.#mouse.y - camera.anchorY].map(
        (px) => px / camera.zoom / STEERING_RADIUS,
      );
    }
    const length = Math.max(1, Math.hypot(x, y));
    return { x: x / length, y: y / length, buttons };
  }

  /** Whether the press was on a key. */
  #press(event) {
    const { pointerId: id, clientX: x, clientY: y } = event;
    const code = this.touch ? this.#keyAt(x, y) : BUTTON_KEYS[event.button ? 1 : 0][0];
    if (code) {
      this.#fingers.set(id, code);
      this.#tapped.add(code);
    } else if (this.#controls.stick && !this.#controls.wheel && !this.#drag) {
      this.#drag = { id, x, y };
      this.#move(event);
    }
    return this.touch && Boolean(code);
  }

  #move({ pointerId: id, pointerType, clientX: x, clientY: y }) {
    const drag = this.#drag;
    if (pointerType === "mouse") this.#mouse = { x, y };
    else if (this.#fingers.has(id))
      this.#fingers.set(id, this.#keyAt(x, y) ?? this.#fingers.get(id));
    else if (drag?.id === id) {
      // The ring trails a thumb that goes past its edge, so that turning back is always short.
      const over = Math.max(1, Math.hypot(x - drag.x, y - drag.y) / STICK_RADIUS);
      Object.assign(drag, { dx: (x - drag.x) / over, dy: (y - drag.y) / over });
      Object.assign(drag, { x: x - drag.dx, y: y - drag.dy });
      Object.assign(this.#ring.style, { left: `${drag.x}px`, top: `${drag.y}px` });
      Object.assign(this.#ring.firstChild.style, {
        left: `calc(50% + ${drag.dx}px)`,
        top: `calc(50% + ${drag.dy}px)`,
      });
      this.#ring.hidden = false;
    }
  }

  #lift({ pointerId: id }) {
    this.#fingers.delete(id);
    if (this.#drag?.id !== id) return;
    this.#drag = null;
    this.#ring.hidden = true;
  }

  #keyAt(x, y) {
    return document.elementFromPoint(x, y)?.code;
  }
}
