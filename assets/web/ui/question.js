// A mod's question, on a player's screen and on the projector.
import { LONGEST_ANSWER } from "../net/constants.js";
import { button, el, fill, form, kept, styled } from "./dom.js";
import { say } from "./text.js";

const SHORT_ANSWER = 20; // letters that fit half of a small phone's width

export class QuestionCard {
  node = el("section.card.question");
  question = null;
  #answer;
  #field = kept(
    el("input", {
      maxLength: LONGEST_ANSWER,
      autocomplete: "off",
      autocapitalize: "none",
      enterKeyHint: "send",
      dir: "auto",
    }),
  );

  /** `answer(number, given)` gets a button's index or a text, and says whether it was sent.
   * Without it, nothing can be pressed. */
  constructor(answer = null) {
    this.#answer = answer;
  }

  show(question = null) {
    // A button that is replaced between down and up is never clicked.
    if (JSON.stringify(question) === JSON.stringify(this.question)) return;
    const isNew = question?.number !== this.question?.number;
    this.question = question;
    fill(this.node, question && [el("p", { dir: "auto" }, say(question.text)), this.#body()]);
    if (!question || !isNew) return;
    this.node.classList.toggle("typed", question.typed);
    const letters = [question.text, ...question.answers].map((text) => say(text).length + 12);
    styled(this.node, { letters: letters.reduce((sum, each) => sum + each) });
    [this.node.scrollTop, this.#field.value] = [0, ""];
    if (matchMedia("(pointer: fine)").matches) this.#field.focus();
  }

  pick(index) {
    if (this.question?.answers[index] !== undefined) this.#answer(this.question.number, index);
  }

  #body() {
    const { answers, picked, typed, entered } = this.question;
    if (typed && picked !== null) return el("bdi.entered", entered);
    if (typed) return this.#answer && this.#entry();
    const choice = (label, index) =>
      Object.assign(
        button(say(label), () => this.pick(index), index === picked ? "primary" : ""),
        { disabled: !this.#answer || picked !== null, dir: "auto" },
      );
    const isLong = answers.some((label) => say(label).length > SHORT_ANSWER);
    const kinds = [isLong && "long", answers.length > 4 && "many"].filter(Boolean);
    return el(`div.answers.${kinds.join(".")}`, answers.map(choice));
  }

  #entry() {
    const field = this.#field;
    const submit = () => {
      if (field.value.trim() && this.#answer(this.question.number, field.value)) field.value = "";
    };
    field.placeholder = field.ariaLabel = say("question.type");
    // A press on the button must not take the focus, or a phone would put its keyboard away.
    const send = el("button.primary", { onmousedown: (event) => event.preventDefault() });
    send.append(say("question.send"));
    return form("row", submit, field, send);
  }
}
