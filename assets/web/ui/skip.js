// The button by which a host, or a room's owner, wipes a drawing and ends a turn.
import { button, meaning } from "./dom.js";
import { say } from "./text.js";

/** Nothing while there is neither. `news` is the last `hud`. */
export function skipButton(match, { turn }, send) {
  const isDrawn = match?.sketch.strokes.length > 0;
  if (!match || !(turn || isDrawn)) return null;
  const target = { sheet: match.sketch.sheet, turn: turn?.number };
  const node = button(say(isDrawn ? "menu.wipe" : "menu.skip"), () => send(target), "danger");
  return meaning(node, JSON.stringify(target));
}
