// Requests to /studio/api, with the token of a session on /play.
import { say } from "../ui/text.js";

const [PATIENCE_MS, LONG_PATIENCE_MS] = [10_000, 300_000];
export const OFFLINE = "studio.offline";

export class Refusal extends Error {
  constructor({ reasonKey, details = {} }) {
    // A session that the server has forgotten comes back by itself, as a connection does.
    const reason = reasonKey === "ERR_SEAT_NOT_FOUND" ? OFFLINE : reasonKey;
    super(say(reason, details));
    Object.assign(this, { reason, details });
  }
}

/** Gives the answer's JSON, or a zip file as a Blob. Throws a Refusal. */
export async function request(token, method, path, body) {
  const [isFile, stopper] = [body instanceof Blob, new AbortController()];
  const isLong = isFile || /(zip|approved)$/.test(path);
  const timer = setTimeout(() => stopper.abort(), isLong ? LONG_PATIENCE_MS : PATIENCE_MS);
  let [response, answer] = [];
  try {
    response = await fetch(`/studio/api/${path}`, {
      method,
      headers: { Authorization: `Bearer ${token}` },
      body: isFile ? body : JSON.stringify(body),
      signal: stopper.signal,
    });
    const isZip = response.headers.get("Content-Type") === "application/zip";
    answer = await (isZip ? response.blob() : response.json());
  } catch {
    throw new Refusal({ reasonKey: OFFLINE });
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

/** Whether the Studio is `open`, and the addresses of its `files` once those are ready. */
export const studioState = () =>
  fetch("/studio/state")
    .then((response) => response.json())
    .catch(() => null);
