// Fingers, mouse and keyboard, laid out as the mode's controls declare.
import { el, setText } from "./dom.js";
import { isPhone } from "./storage.js";
import { Thumb } from "./thumb.js";
import { say } from "./text.js";

const DEAD_ZONE = 0.18;
const AIMING = 0.4; // a second stick counts from this far out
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
  ["KeyC", "C"],
  ["KeyZ", "Z"],
  ["KeyX", "X"],
];

/** Null unless one is being used. Browsers offer gamepads only on https and on localhost. */
function readGamepad({ wheel, aim = false }) {
  const pad = document.hasFocus() && [...(navigator.getGamepads?.() ?? [])].find(Boolean);
  if (!pad) return null;
  const value = (index) => pad.buttons[index]?.value ?? 0;
  const axis = (index) => (Math.abs(pad.axes[index]) > DEAD_ZONE ? pad.axes[index] : 0);
  const x = axis(0) || value(15) - value(14);
  const y = (wheel && value(6) - value(7)) || axis(1) || value(13) - value(12);
  const aims = aim && Math.hypot(axis(2), axis(3)) > AIMING;
  const buttons = [0, 1, 2, 3].reduce((bits, n) => bits | ((value(n) > 0.5) << n), Number(aims));
  return x || y || buttons
    ? { x, y, buttons, aim: aims ? Math.atan2(axis(3), axis(2)) : undefined }
    : null;
}

export class Pad {
  touch = isPhone;
  #root;
  #controls = { stick: false, buttons: [] };
  #held = new Set(); // key codes
  #tapped = new Set(); // a press shorter than a frame still counts
  #fingers = new Map(); // the key under each pointer
  #keys = [];
  #mouse = null;
  #steering = new Thumb();
  #aiming = new Thumb();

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
      if (event.target.closest("#page, input") || !root.offsetWidth) return;
      this.#held.add(event.code);
      this.#tapped.add(event.code);
      const steers = Object.values(DIRECTIONS).flat().includes(event.code);
      if (steers && !this.#controls.aim) this.#mouse = null;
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
    const buttons = controls.buttons
      .map((name, index) => Object.assign(key(say(name), BUTTON_KEYS[index][0]), { name }))
      .filter(({ name }, index) => name && (index || !controls.aim)); // the second stick is the first button
    this.#keys = [...steering, ...buttons];
    this.#root.classList.toggle("keyed", this.#keys.length > 0);
    this.#root.classList.toggle("crowded", this.#keys.length > 4);
    this.#root.replaceChildren(
      this.#steering.node,
      this.#aiming.node,
      el("div.keys.left", steering),
      el("div.keys.right", buttons),
    );
  }

  /** A button that is named like a text of the HUD shows that text. */
  label(values) {
    for (const key of this.#keys.filter(({ name }) => name)) {
      const isFull = typeof values[key.name] === "string";
      setText(key, say(isFull ? values[key.name] : key.name));
      key.classList.toggle("full", isFull);
    }
  }

  release() {
    this.#held.clear();
    this.#fingers.clear();
    this.#mouse = null;
    for (const thumb of [this.#steering, this.#aiming]) thumb.lift(thumb.id);
  }

  /** The stick, as it points on the map. The mouse counts from the `player`, on the screen. */
  read(camera, player, watching) {
    const stick = this.#readOnScreen(camera, player, watching);
    if (!camera.tilt || this.#controls.wheel) return stick;
    const [cos, sin] = [Math.cos(camera.tilt), Math.sin(camera.tilt)];
    const { x, y, buttons, aim } = stick;
    const turned = { x: x * cos + y * sin, y: y * cos - x * sin, buttons };
    return aim === undefined ? turned : { ...turned, aim: aim - camera.tilt };
  }

  #readOnScreen(camera, player, watching) {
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
    const gamepad = readGamepad(this.#controls);
    if (gamepad) return gamepad;
    // Thumbs have no pedal: the throttle is down by itself, and both arrows at once are the brake.
    if (this.#controls.wheel)
      return { x, y: this.touch && !y ? (left && right ? 1 : -1) : y, buttons };
    const mouse = this.#mouse &&
      player && { x: this.#mouse.x - player.x, y: this.#mouse.y - player.y };
    if (this.#steering.isDown) ({ x, y } = this.#steering.push);
    else if (mouse && !x && !y && !this.#controls.aim)
      [x, y] = [mouse.x, mouse.y].map((px) => px / camera.zoom / STEERING_RADIUS);
    const length = Math.max(1, Math.hypot(x, y));
    const second = this.#aiming.push;
    const aims = Math.hypot(second.x, second.y) > AIMING;
    const way = aims ? second : mouse;
    const aim = way ? Math.atan2(way.y, way.x) : undefined;
    return { x: x / length, y: y / length, buttons: buttons | aims, aim };
  }

  /** Whether the press was on a key. */
  #press(event) {
    const { pointerId: id, clientX: x, clientY: y } = event;
    const { stick, wheel, aim } = this.#controls;
    const code = this.touch ? this.#keyAt(x, y) : BUTTON_KEYS[event.button ? 1 : 0][0];
    if (code) {
      this.#fingers.set(id, code);
      this.#tapped.add(code);
    } else if (aim && (x > innerWidth / 2 || !stick)) this.#aiming.press(id, x, y);
    else if (stick && !wheel) this.#steering.press(id, x, y);
    return this.touch && Boolean(code);
  }

  #move({ pointerId: id, pointerType, clientX: x, clientY: y }) {
    if (pointerType === "mouse") this.#mouse = { x, y };
    else if (this.#fingers.has(id))
      this.#fingers.set(id, this.#keyAt(x, y) ?? this.#fingers.get(id));
    else for (const thumb of [this.#steering, this.#aiming]) thumb.move(id, x, y);
  }

  #lift({ pointerId: id }) {
    this.#fingers.delete(id);
    for (const thumb of [this.#steering, this.#aiming]) thumb.lift(id);
  }

  #keyAt(x, y) {
    return document.elementFromPoint(x, y)?.code;
  }
}
