// Mods' pictures and sounds, and the built-in ones. A mod's file has its hash as its address, so the
// browser keeps it for good.
import { ART, LARGEST_FILE, LARGEST_SIDE, MUSIC } from "../net/constants.js";

const RETRY_MS = 5000;
let addresses = new Map(); // of mods' files, by name
const files = new Map(); // by address: a promise of a picture or a sound's bytes, and its `value`

export function useModFiles({ files: digests = {}, longSounds = [] }) {
  const addressed = ([name, digest]) => [name, `/files/${encodeURIComponent(digest)}`];
  addresses = new Map(Object.entries(digests).map(addressed));
  const wanted = new Set([...addresses.values(), ...ART.map(addressOf), ...MUSIC.map(pieceOf)]);
  for (const address of files.keys()) if (!wanted.has(address)) files.delete(address);
  for (const name of addresses.keys()) if (!longSounds.includes(name)) fileOf(name);
}

const addressOf = (name) => addresses.get(name) ?? (ART.includes(name) && `/art/${name}.png`);
const pieceOf = (name) => MUSIC.includes(name) && `/music/${name}.mp3`;

function fileOf(name, address = addressOf(name)) {
  if (address && !files.has(address)) {
    const file = load(address).then((value) => (file.value = value));
    files.set(address, file);
  }
  return files.get(address);
}

async function load(address) {
  let blob;
  try {
    const response = await fetch(address);
    if (!response.ok || !(response.headers.get("Content-Length") <= LARGEST_FILE)) return null;
    blob = await response.blob();
  } catch {
    setTimeout(() => files.delete(address), RETRY_MS); // Whoever wants it next asks again.
    return null;
  }
  if (blob.size > LARGEST_FILE) return null;
  if (blob.type.startsWith("audio/")) return blob.arrayBuffer();
  const picture = await createImageBitmap(blob).catch(() => null);
  return picture && Math.max(picture.width, picture.height) <= LARGEST_SIDE ? picture : null;
}

/** Null until it has come, and for one that is missing. */
export function pictureOf(name) {
  const picture = fileOf(name)?.value;
  return picture instanceof ImageBitmap ? picture : null;
}

/** A promise of a sound's bytes, which is the same object for as long as the file is. */
export const soundOf = (name) => fileOf(name, pieceOf(name) || addressOf(name));
