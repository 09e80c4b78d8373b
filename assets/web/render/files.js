// Mods' pictures and sounds. A file's address is its hash, so the browser keeps it for good.
import { LARGEST_FILE, LARGEST_SIDE } from "../net/constants.js";

const RETRY_MS = 5000;
let digests = new Map(); // by name
const loaded = new Map(); // by digest: a picture, a sound's bytes, or null

export function useModFiles(files = {}) {
  digests = new Map(Object.entries(files));
  const wanted = new Set(digests.values());
  for (const digest of loaded.keys()) if (!wanted.has(digest)) loaded.delete(digest);
  for (const digest of wanted) if (!loaded.has(digest)) load(digest);
}

async function load(digest) {
  loaded.set(digest, null);
  let blob;
  try {
    const response = await fetch(`/files/${encodeURIComponent(digest)}`);
    if (!response.ok || !(response.headers.get("Content-Length") <= LARGEST_FILE)) return;
    blob = await response.blob();
  } catch {
    return void setTimeout(() => loaded.has(digest) && load(digest), RETRY_MS);
  }
  if (blob.size > LARGEST_FILE) return;
  if (blob.type.startsWith("audio/")) return void loaded.set(digest, await blob.arrayBuffer());
  const picture = await createImageBitmap(blob).catch(() => null);
  if (picture && Math.max(picture.width, picture.height) <= LARGEST_SIDE)
    loaded.set(digest, picture);
}

function ofKind(name, kind) {
  const file = loaded.get(digests.get(name));
  return file instanceof kind ? file : null;
}

/** Null until it has come, and for one that is missing. */
export const pictureOf = (name) => ofKind(name, ImageBitmap);
export const soundBytesOf = (name) => ofKind(name, ArrayBuffer);
