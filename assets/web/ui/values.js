// The mode's values, under whose turn it is: on a player's screen, and on the projector.
import { TICK_RATE } from "../net/constants.js";
import { el, fill, setText } from "./dom.js";
import { fitNames, shortName } from "./names.js";
import { clockText, find, numberText, say } from "./text.js";

export const isAlert = ([, value]) => value.type === "alert";

export class Values {
  node = el("div.values");
  #keys = "";

  /** `news` is a `hud` notice, and `seat` the viewer's own. */
  draw(entries, { turn, due }, tick, seat = null) {
    const rows = entries.filter((each) => !isAlert(each)).map(([key, value]) => [say(key), value]);
    const isOwn = Boolean(turn) && turn.seat === seat;
    const whose = turn && { name: shortName(turn.name) };
    const left = due ? clockText(Math.ceil((due - tick) / TICK_RATE)) : "";
    if (turn) rows.unshift([say(isOwn ? "hud.your_turn" : "hud.turn_of", whose), left]);
    else if (due) rows.unshift([say("hud.time_left"), left]);
    this.node.classList.toggle("own-turn", isOwn);
    const keys = JSON.stringify(rows.map(([label, value]) => [label, value.type]));
    if (keys !== this.#keys) {
      this.#keys = keys;
      const holder = (value) => (value.type === "gauge" ? el("span.gauge", el("i")) : el("span"));
      fill(
        this.node,
        rows.map(([label, value]) => el("p", el("bdi.quiet", label), holder(value))),
      );
      fitNames(this.node);
    }
    rows.forEach(([, value], index) => {
      const holder = this.node.children[index].lastChild;
      if (value.type === "gauge") holder.firstChild.style.width = `${value.share * 100}%`;
      else if (value.type === "stopwatch")
        setText(holder, numberText(clockText((tick - value.since) / TICK_RATE, 1)));
      else setText(holder, find(String(value)) ?? numberText(value));
    });
  }
}
