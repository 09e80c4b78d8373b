// A round on the projector: one heat as large as can be, and a line of news from the others.
import { TICK_RATE } from "../net/constants.js";
import { Monitor } from "../pages/monitor.js";
import { el } from "../ui/dom.js";
import { isRunning } from "../ui/event.js";
import { shortName, withShortNames } from "../ui/names.js";
import { say } from "../ui/text.js";
import { Director } from "./director.js";

const [IN_THE_TICKER, TICKER_SECONDS] = [3, 5];
const now = () => performance.now() / 1000;

export class Broadcast {
  news = []; // of each heat, as the server last told it
  #director = new Director();
  #running = [];

  constructor(event, changed) {
    this.round = roundOf(event);
    this.monitor = new Monitor(event.plan.code, event.rounds.at(-1).findIndex(isRunning), changed);
  }

  /** `pinned` is a group from 1, or 0. */
  direct(event, pinned) {
    const groups = event.rounds.at(-1);
    this.#running = [...groups.keys()].filter((group) => isRunning(groups[group]));
    if (this.monitor.isReplaying) return;
    const { match } = this.monitor;
    const heats = this.#running.map((group) => ({
      group,
      interest: this.#newsOf(group)?.moment?.interest ?? 0,
    }));
    const left = match?.scene.ends ? (match.scene.ends - match.newest) / TICK_RATE : Infinity;
    this.monitor.watch(this.#director.pick(now(), heats, left, pinned - 1));
  }

  turn(step) {
    const next = this.#running.indexOf(this.#director.group) + step;
    if (this.#running.length)
      this.#director.cutTo(this.#running.at(next % this.#running.length), now());
  }

  ticker(event) {
    const names = new Map(event.entrants.map(({ id, name }) => [id, name]));
    const others = [...event.rounds.at(-1).entries()].filter(
      ([n, group]) => n !== this.monitor.group && group.length > 1,
    );
    const first =
      (Math.floor(now() / TICKER_SECONDS) % Math.ceil(others.length / IN_THE_TICKER)) *
      IN_THE_TICKER;
    const item = ([n, group]) => {
      const { leader, moment } = this.#newsOf(n) ?? {};
      const winners = group.filter(([, place]) => place === 1).map(([id]) => names.get(id) ?? "");
      const text = !isRunning(group)
        ? say(winners.length === 1 ? "screen.has_won" : "phase.results", {
            name: shortName(winners[0] ?? ""),
          })
        : moment?.interest > 1
          ? say(moment.text, withShortNames(moment.blanks))
          : say(leader ? "screen.leads" : "phase.playing", { name: shortName(say(leader ?? "")) });
      return el("li", el("b", say("event.group", { n: n + 1 })), el("bdi.name", text));
    };
    return (
      others.length > 0 && el("ul.ticker", others.slice(first, first + IN_THE_TICKER).map(item))
    );
  }

  #newsOf(group) {
    return this.news.find((heat) => heat.group === group);
  }
}

export const roundOf = ({ plan, rounds, attempt }) => `${plan.code} ${rounds.length} ${attempt}`;
