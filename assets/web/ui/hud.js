// What is shown over the stage: the mode's values, the clock, the ranking, the minimap and a hint.
import { button, el, fill, setText } from "./dom.js";
import { fitNames } from "./names.js";
import { boardRows, standingRows, teamTitle } from "./people.js";
import { QuestionCard } from "./question.js";
import { Values, isAlert } from "./values.js";
import { drawMinimap } from "../render/scenery.js";
import { TICK_RATE } from "../net/constants.js";
import { clockText, say } from "./text.js";

const RESULTS_MS = 5000;

export class Hud {
  #values = new Values();
  #clock = el("p.clock");
  #board = el("ul.people.board");
  #minimap = el("canvas.minimap", { width: Math.round(88 * window.devicePixelRatio) });
  #hint = el("p.hint");
  #alert = el("p.alert");
  #news = el("p.announcement");
  #countdown = el("p.countdown");
  #results = el("div.card.results", { hidden: true });
  #question;
  #tools;

  /** `answer` is for a question's card, and `tools` are those of the pen. */
  constructor(root, openMenu, answer, tools) {
    [this.#question, this.#tools] = [new QuestionCard(answer), tools];
    addEventListener("keydown", ({ code }) => {
      if (/^Digit[1-9]$/.test(code)) this.#question.pick(code[5] - 1);
    });
    const menu = Object.assign(button("☰", openMenu, "menu"), { ariaLabel: say("menu.title") });
    fill(
      root,
      menu,
      this.#board, // under the mode's own values
      this.#values.node,
      this.#clock,
      this.#minimap,
      this.#hint,
      this.#alert,
      this.#news,
      this.#countdown,
      this.#results,
      tools,
      this.#question.node,
    );
  }

  /** CSS px at the foot of the screen, for a question or for the pen's tools. */
  get covered() {
    return Math.max(this.#question.node.offsetHeight, this.#tools.offsetHeight);
  }

  showBoard(board, ownId) {
    this.#board.classList.toggle("teams", Boolean(board.teams));
    fill(this.#board, boardRows(board, ownId));
    fitNames(this.#board);
  }

  announce(text) {
    setText(this.#news, text);
  }

  showQuestion(question) {
    this.#question.show(question);
  }

  /** For a room whose rounds follow one another. */
  showResults({ rows, teams }, ownId) {
    const shown = rows.filter(([, id], index) => index < 3 || id === ownId);
    fill(
      this.#results,
      el("h2.centred", teams ? teamTitle(teams) : say("hud.round_over")),
      el("ul.people", standingRows(shown, ownId, { teams })),
    );
    this.#results.hidden = false;
    setTimeout(() => (this.#results.hidden = true), RESULTS_MS);
  }

  draw(match, news, focus, hint) {
    const { scene, own } = match;
    const tick = Math.min(match.tick, match.ended);
    const read = Object.entries(scene.readouts)
      .map(([key, [component, field]]) => [key, own?.parts[component]?.[field]])
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => [
        key,
        typeof value === "number" ? Math.round(value * 10) / 10 : value,
      ]);
    const entries = Object.entries({ ...Object.fromEntries(read), ...news.values });
    this.#values.draw(entries, news, tick, own?.sent.Player?.id);
    setText(
      this.#alert,
      entries
        .filter(isAlert)
        .map(([key]) => say(key))
        .join(" "),
    );
    const toGo = scene.begins ? Math.ceil((scene.begins - tick) / TICK_RATE) : 0;
    setText(this.#countdown, toGo > 0 ? String(toGo) : "");
    setText(
      this.#clock,
      scene.ends === null || toGo > 0 ? "" : clockText(Math.ceil((scene.ends - tick) / TICK_RATE)),
    );
    const isCovered = Boolean(this.#question.question) || !this.#tools.hidden;
    this.#tools.parentNode.classList.toggle("covered", isCovered);
    this.#tools.parentNode.classList.toggle("watching", !match.own);
    setText(this.#hint, isCovered && match.own ? "" : hint);
    this.#minimap.hidden = scene.backdrop.camera === "whole";
    if (!this.#minimap.hidden) drawMinimap(this.#minimap, match, focus);
  }
}
