// Sound effects and music. A browser allows them only after the first touch or key.
import { MUSIC_VOLUMES, SOUNDS, USUAL_MUSIC_VOLUME } from "../net/constants.js";
import { soundOf } from "./files.js";
import { lasting } from "../ui/storage.js";

const BUZZ_MS = { bump: 35, hit: 60, death: 220 };
const buffers = {};
const decoded = new WeakMap(); // a mod's, by their files
let audio;
let engine;
let music = null; // its file and its volume, and once it is decoded its source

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

/** A player's, in per cent. It starts at 0, since a class of devices out of step is a din. */
export const musicVolume = () => Number(lasting.get("music"));
export const switchMusic = () =>
  lasting.set("music", MUSIC_VOLUMES.find((each) => each > musicVolume()) ?? 0);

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
export function loopMusic(name, volume = USUAL_MUSIC_VOLUME) {
  const file = audio && name && !isMuted() && volume && soundOf(name);
  if (music && music.volume.gain.value !== volume / 100) music.volume.gain.value = volume / 100;
  if (music?.file === file) return;
  music?.source?.stop();
  const wanted = (music = file ? { file, volume: new GainNode(audio, { gain: 0 }) } : null);
  // Minutes of decoded sound take much memory, so music is not kept once it has stopped.
  if (!wanted) return;
  decode(file).then((buffer) => {
    if (buffer && music === wanted) wanted.source = play(buffer, { loop: true }, wanted.volume);
  });
}

/** One of our own pieces, once. */
export async function playPiece(name) {
  const buffer = audio && !isMuted() && (await decode(soundOf(name)));
  if (buffer) play(buffer);
}

/** The sounds of one's own knocks are felt too, on a phone that can buzz. */
export function feel(name) {
  playSound(name);
  if (audio && BUZZ_MS[name]) navigator.vibrate?.(BUZZ_MS[name]);
}

function play(buffer, options = {}, volume = new GainNode(audio)) {
  const source = new AudioBufferSourceNode(audio, { buffer, ...options });
  source.connect(volume).connect(audio.destination);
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
