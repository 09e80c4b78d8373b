// A player's best time in the round that has just ended, and why it is no record if it is none.
import { el } from "./dom.js";
import { choiceName, find, say } from "./text.js";

export function ownTime(times, id, mode) {
  const time = times?.best[id];
  if (!time) return null;
  const options = times.options.map((key) => choiceName(key)).join(", ");
  return el(
    "p.centred.wide.own-time",
    say(find(`time.${mode}`) ? `time.${mode}` : "time.any", { time }),
    options && el("small.quiet", say("room.unrecorded", { options })),
  );
}
