// The desktop's sound effects. A browser allows them only after the first touch or key.
import { SOUNDS } from "../net/constants.js";
import { soundBytesOf } from "./files.js";
import { lasting } from "../ui/storage.js";

const BUZZ_MS = { bump: 35, hit: 60, death: 220 };
const buffers = {};
const decoded = new WeakMap(); // a mod's, by their bytes
let audio;
let engine;

for (const kind of ["pointerup", "keydown"]) addEventListener(kind, wake, { capture: true });

function wake() {
  if (!audio && window.AudioContext) {
    audio = new AudioContext();
    SOUNDS.forEach(async (name) => {
      buffers[name] = await audio.decodeAudioData(
        await (await fetch(`/sounds/${name}.wav`)).arrayBuffer(),
      );
    });
  }
  audio?.resume();
}

export const isMuted = () => lasting.get("muted") === "yes";
export const switchSound = () => lasting.set("muted", isMuted() ? "no" : "yes");

export function playSound(name) {
  if (!audio || isMuted()) return null;
  if (SOUNDS.includes(name)) return buffers[name] ? play(buffers[name]) : null;
  const bytes = soundBytesOf(name);
  if (bytes && !decoded.has(bytes)) decoded.set(bytes, audio.decodeAudioData(bytes.slice(0)));
  decoded.get(bytes)?.then(play, () => {});
  return null;
}

/** The sounds of one's own knocks are felt too, on a phone that can buzz. */
export function feel(name) {
  playSound(name);
  if (audio && BUZZ_MS[name]) navigator.vibrate?.(BUZZ_MS[name]);
}

function play(buffer) {
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start();
  return source;
}

/** At a speed in pixels a second. Without one, it stops. */
export function runEngine(speed) {
  if (speed === undefined || isMuted()) {
    engine?.stop();
    engine = null;
  } else if ((engine ??= playSound("engine"))) {
    engine.loop = true;
    engine.playbackRate.value = 0.6 + Math.min(speed / 420, 2);
  }
}

document.addEventListener("visibilitychange", () => runEngine());
