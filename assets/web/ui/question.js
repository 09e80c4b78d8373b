// A mod's question, on a player's screen and on the projector.
import { button, el } from "./dom.js";
import { say } from "./text.js";

/** Without `pick`, nothing can be pressed. */
export function questionParts({ text, answers, picked }, pick) {
  const answer = (label, index) =>
    Object.assign(
      button(say(label), () => pick(index), index === picked ? "primary" : ""),
      { disabled: !pick || picked !== null },
    );
  return [el("p", say(text)), el("div.answers", answers.map(answer))];
}
