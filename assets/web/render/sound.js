// The desktop's sound effects. A browser allows them only after the first touch or key.
import { SOUNDS } from "../net/constants.js";
import { lasting } from "../ui/storage.js";

const buffers = {};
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
  if (!buffers[name] || isMuted()) return null;
  const source = new AudioBufferSourceNode(audio, { buffer: buffers[name] });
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
