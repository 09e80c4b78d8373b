// Which player this tab is. A tab keeps its own token, and a new one takes up that of a tab which
// has been closed or is asleep. So records and places stay with this browser from week to week.
import { lasting, perTab } from "../ui/storage.js";

const MOST = 5;
const ANSWER_MS = 400;
const answered = new Set();

/** Pairs of a token and a name, of those who have played in this browser, the latest first. */
function players() {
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
  if (perTab.get("token") || !players().length) return perTab.get("token");
  lasting.set("roll-call", Math.random());
  await new Promise((done) => setTimeout(done, ANSWER_MS));
  return players().find(([token]) => !answered.has(token))?.[0];
}

/** A token that the server has replaced, or sent on to another node, is of no more use. */
export function keepToken(token, earlier) {
  perTab.set("token", token);
  if (nameOf(earlier)) notePlayer(token, nameOf(earlier));
}

export const nameOf = (token) => players().find(([each]) => each === token)?.[1];

const isSame = (name, other) => name.trim().toLowerCase() === other.trim().toLowerCase();

export function notePlayer(token, name) {
  // Tabs in one room get its news together. If each wrote, one would undo another's entry.
  if (nameOf(token) === name) return;
  const others = players().filter(([each, called]) => each !== token && !isSame(called, name));
  lasting.set("seated", JSON.stringify([[token, name], ...others].slice(0, MOST)));
}

/** Of someone else who has played in this browser under that name. */
export function tokenOf(name, own) {
  return players().find(([token, called]) => token !== own && isSame(called, name))?.[0];
}
