// Sound effects and music. A browser allows them only after the first touch or key.
import { MUSIC_VOLUME, SOUNDS } from "../net/constants.js";
import { soundOf } from "./files.js";
import { lasting } from "../ui/storage.js";

const BUZZ_MS = { bump: 35, hit: 60, death: 220 };
const buffers = {};
const decoded = new WeakMap(); // a mod's, by their files
let audio;
let engine;
let music = null; // its file, and once that is decoded its source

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
  const file = soundOf(name);
  if (file && !decoded.has(file)) decoded.set(file, decode(file));
  decoded.get(file)?.then((buffer) => buffer && play(buffer));
  return null;
}

const decode = (file) =>
  file.then((bytes) => audio.decodeAudioData(bytes.slice(0))).catch(() => null);

/** Call it in every frame. Without a name, it stops. */
export function loopMusic(name) {
  const file = audio && name && !isMuted() && soundOf(name);
  if (music?.file === file) return;
  music?.source?.stop();
  const wanted = (music = file ? { file } : null);
  // Minutes of decoded sound take much memory, so music is not kept once it has stopped.
  if (!wanted) return;
  decode(file).then((buffer) => {
    if (buffer && music === wanted) wanted.source = play(buffer, { loop: true }, MUSIC_VOLUME);
  });
}

/** One of our own pieces, once. */
export async function playPiece(name) {
  if (!audio || isMuted()) return;
  const buffer = await decode(fetch(`/music/${name}.mp3`).then((file) => file.arrayBuffer()));
  if (buffer) play(buffer);
}

/** The sounds of one's own knocks are felt too, on a phone that can buzz. */
export function feel(name) {
  playSound(name);
  if (audio && BUZZ_MS[name]) navigator.vibrate?.(BUZZ_MS[name]);
}

function play(buffer, options = {}, gain = 1) {
  const source = new AudioBufferSourceNode(audio, { buffer, ...options });
  source.connect(new GainNode(audio, { gain })).connect(audio.destination);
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

document.addEventListener("visibilitychange", () => {
  runEngine();
  loopMusic();
});
