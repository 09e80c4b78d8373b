// Which player this tab is. A tab keeps its own token, and a new one takes up that of a tab which
// has been closed or is asleep.
import { lasting, perTab } from "../ui/storage.js";

const MOST = 5;
const ANSWER_MS = 400;
const answered = new Set();

/** Pairs of a token and a name, of this browser's players who are in a room, the latest first. */
function seated() {
  try {
    return JSON.parse(lasting.get("seated")) ?? [];
  } catch {
    return [];
  }
}

addEventListener("storage", ({ key, newValue }) => {
  const token = perTab.get("token");
  if (key?.endsWith(".roll-call") && token) lasting.set("present", `${Math.random()} ${token}`);
  if (key?.endsWith(".present") && newValue) answered.add(newValue.split(" ")[1]);
});

export async function findToken() {
  if (perTab.get("token") || !seated().length) return perTab.get("token");
  lasting.set("roll-call", Math.random());
  await new Promise((done) => setTimeout(done, ANSWER_MS));
  return seated().find(([token]) => !answered.has(token))?.[0];
}

export const keepToken = (token) => perTab.set("token", token);

/** Without a `name`, they are in no room. */
export function noteSeat(token, name) {
  // Tabs in one room get its news together. If each wrote, one would undo another's entry.
  if (seated().find(([each]) => each === token)?.[1] === (name || undefined)) return;
  const others = seated().filter(([each, called]) => each !== token && called !== name);
  lasting.set(
    "seated",
    JSON.stringify([...(name ? [[token, name]] : []), ...others].slice(0, MOST)),
  );
}

/** Of a player in another tab. */
export function tokenOf(name, own) {
  const isNamed = (called) => called.toLowerCase() === name.trim().toLowerCase();
  return seated().find(([token, called]) => token !== own && isNamed(called))?.[0];
}
