// What is shown over the stage: the mode's values, the clock, the ranking, the minimap and a hint.
import { button, el, fill, setText } from "./dom.js";
import { boardRows, standingRows, teamTitle } from "./people.js";
import { questionParts } from "./question.js";
import { drawMinimap } from "../render/scenery.js";
import { TICK_RATE } from "../net/constants.js";
import { clockText, say } from "./text.js";

const RESULTS_MS = 5000;

export class Hud {
  #values = el("div.values");
  #clock = el("p.clock");
  #board = el("ul.people.board");
  #minimap = el("canvas.minimap", { width: Math.round(88 * window.devicePixelRatio) });
  #hint = el("p.hint");
  #alert = el("p.alert");
  #news = el("p.announcement");
  #countdown = el("p.countdown");
  #results = el("div.card.results", { hidden: true });
  #question = el("section.card.question");
  #asked = null;
  #answer;
  #keys = "";

  /** `answer(number, index)` is for a question's buttons. */
  constructor(root, openMenu, answer) {
    this.#answer = answer;
    addEventListener("keydown", ({ code }) => {
      if (this.#asked && /^Digit[1-4]$/.test(code)) answer(this.#asked.number, code[5] - 1);
    });
    const menu = Object.assign(button("☰", openMenu, "menu"), { ariaLabel: say("menu.title") });
    fill(
      root,
      menu,
      this.#board, // under the mode's own values
      this.#values,
      this.#clock,
      this.#minimap,
      this.#hint,
      this.#alert,
      this.#news,
      this.#countdown,
      this.#results,
      this.#question,
    );
  }

  showBoard(board, ownId) {
    this.#board.classList.toggle("teams", Boolean(board.teams));
    fill(this.#board, boardRows(board, ownId));
  }

  announce(text) {
    setText(this.#news, text);
  }

  showQuestion(question) {
    // A button that is replaced between down and up is never clicked.
    if (JSON.stringify(question) === JSON.stringify(this.#asked)) return;
    this.#asked = question;
    fill(
      this.#question,
      question && questionParts(question, (index) => this.#answer(question.number, index)),
    );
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

  draw(match, sent, focus, hint) {
    const { scene, own } = match;
    const tick = Math.min(match.tick, match.ended);
    const read = Object.entries(scene.readouts)
      .map(([key, [component, field]]) => [key, own?.parts[component]?.[field]])
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => [
        key,
        typeof value === "number" ? Math.round(value * 10) / 10 : value,
      ]);
    const entries = Object.entries({ ...Object.fromEntries(read), ...sent });
    const isAlert = ([, value]) => value.type === "alert";
    this.#drawValues(
      entries.filter((entry) => !isAlert(entry)),
      tick,
    );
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
    setText(this.#hint, this.#asked ? "" : hint);
    this.#minimap.hidden = scene.backdrop.camera === "whole";
    if (!this.#minimap.hidden) drawMinimap(this.#minimap, match, focus);
  }

  #drawValues(entries, tick) {
    const keys = JSON.stringify(entries.map(([key, value]) => [say(key), value.type]));
    if (keys !== this.#keys) {
      this.#keys = keys;
      const holder = (value) => (value.type === "gauge" ? el("span.gauge", el("i")) : el("span"));
      fill(
        this.#values,
        entries.map(([key, value]) => el("p", el("span.quiet", say(key)), holder(value))),
      );
    }
    entries.forEach(([, value], index) => {
      const holder = this.#values.children[index].lastChild;
      if (value.type === "gauge") holder.firstChild.style.width = `${value.share * 100}%`;
      else
        setText(
          holder,
          value.type === "stopwatch"
            ? clockText((tick - value.since) / TICK_RATE, 1)
            : say(String(value)),
        );
    });
  }
}
