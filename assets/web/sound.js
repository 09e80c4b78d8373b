// The desktop's sound effects. A browser allows them only after the first touch or key.
import { lasting } from "./storage.js";

const NAMES = ["click", "death", "pop", "spawn"];
const buffers = {};
let audio;

for (const kind of ["pointerup", "keydown"]) addEventListener(kind, wake, { capture: true });

function wake() {
  if (!audio && window.AudioContext) {
    audio = new AudioContext();
    NAMES.forEach(async (name) => {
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
