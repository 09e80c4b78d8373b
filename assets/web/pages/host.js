// The host's console: one event at a time, with a button for each thing that can be done to it.
import { PLAN } from "../net/constants.js";
import { Connection } from "../net/connection.js";
import { button, el, fill, form, notify, renderUnlessChoosing, select } from "../ui/dom.js";
import {
  groupList,
  headCount,
  isRunning,
  roundTitle,
  standingsList,
  winnerTitle,
} from "../ui/event.js";
import { FOLLOW_MS, Follower } from "../net/follower.js";
import { planForm } from "./planner.js";
import { perTab } from "../ui/storage.js";
import { loadTexts, say, switchLanguage, useModTexts } from "../ui/text.js";

const NOTICE_SECONDS = 8;

class Console {
  place = null;
  games = [];
  events = [];
  #site = "";
  #freeCode = "";
  #planner = null;
  #pressed = false;
  #modProblems = new Set();
  #follower;
  #password = el("input", {
    id: "password",
    type: "password",
    autocomplete: "current-password",
    maxLength: 200,
  });
  #players = el("input", {
    id: "players",
    type: "number",
    min: 0,
    max: PLAN.max_players.maximum,
    value: 16,
  });

  constructor() {
    const keep = (token) => perTab.set("host-token", token);
    this.connection = new Connection(
      (command, data) => this.#hear(command, data),
      perTab.get("host-token"),
      keep,
    );
    this.#follower = new Follower(this.connection);
    setInterval(() => this.place?.event || this.#follower.ask(), FOLLOW_MS);
    // People keep joining, and a button that is replaced between down and up is never clicked.
    addEventListener("pointerdown", ({ target }) => (this.#pressed = target.tagName === "BUTTON"));
    for (const kind of ["pointerup", "pointercancel"]) {
      addEventListener(
        kind,
        () =>
          this.#pressed &&
          setTimeout(() => {
            this.#pressed = false;
            this.#render();
          }),
      );
    }
  }

  send(command, data) {
    notify("");
    this.connection.send(command, data);
  }

  #hear(command, data) {
    this.#follower.hear(command, data);
    switch (command) {
      case "offline":
        return notify(say("net.reconnecting"));
      case "welcome":
        [this.#site, this.events] = [data.site, []];
        return notify("");
      case "games":
        this.games = [...data.games, ...data.eventGames];
        return useModTexts(data.translations);
      case "events":
        [this.events, this.#freeCode, this.#planner] = [data.events, data.freeCode, null];
        break;
      case "place":
        this.place = data;
        if (!data.event) this.#follower.ask();
        if (data.admin && !this.events.length) this.connection.send("list-events");
        if (this.#planner && data.admin) return;
        break;
      case "mod-problem":
        this.#modProblems.add(data.text);
        break;
      case "results":
        return download(`${data.code}.csv`, data.csv);
      case "error":
        return notify(this.#explain(data), NOTICE_SECONDS);
    }
    if (!this.#pressed) renderUnlessChoosing(() => this.#render());
  }

  #explain({ reasonKey, details }) {
    if (reasonKey !== "ERR_PERMISSION_DENY") return say(reasonKey, details);
    return say(details.wait ? "host.wait" : "host.wrong", details);
  }

  #render() {
    const { admin, event } = this.place ?? {};
    const content = !admin ? this.#login() : (this.#planner ?? (event && this.#console(event)));
    const page = document.getElementById("page");
    if (page.firstChild !== content) fill(page, content);
  }

  #login() {
    const submit = () => {
      this.send("set-admin", { password: this.#password.value });
      this.#password.value = "";
    };
    return form(
      "card.narrow",
      submit,
      el("h1", say("host.title")),
      el("label", say("host.password"), this.#password),
      el("button.primary", say("host.enter")),
      el("p.quiet", say("host.where")),
    );
  }

  /** A button for a command, which asks `question` first if there is one. */
  #does(label, command, { data, enabled = true, kind = "", question } = {}) {
    const press = () => (!question || confirm(question)) && this.send(command, data);
    return Object.assign(button(label, press, kind), { disabled: !enabled });
  }

  #console(event) {
    const { code, name } = event.plan;
    const plan = () => {
      const leave = () => {
        this.#planner = null;
        this.#render();
      };
      this.#planner = planForm(
        this.games,
        this.#freeCode,
        (plan) => this.send("create-event", { plan }),
        leave,
      );
      this.#render();
    };
    const others = this.events.map((each) => [each.code, `${each.name} (${each.code})`]);
    const chooser = select(others, code, (code) => this.#follower.ask(code));
    return [
      el(
        "header.row.tools.wide",
        el("h1", name),
        Object.assign(chooser, { ariaLabel: say("host.event") }),
        button(say("host.new"), plan),
        button(say("menu.other_language"), () => {
          switchLanguage();
          this.#render();
        }),
      ),
      this.#problemList(),
      this.#controls(event),
      this.#roster(event),
      el(
        "div.stack",
        event.phase === "finished" &&
          el("section.card", el("h2", say("event.standings")), standingsList(event.standings)),
        event.plan.rounds.map((_, index) => this.#round(event, index)),
      ),
    ];
  }

  #problemList() {
    const dismiss = () => {
      this.#modProblems.clear();
      this.#render();
    };
    return (
      this.#modProblems.size > 0 &&
      el(
        "section.card.wide.problems",
        el(
          "div.row.tools",
          el("h2.grow", say("host.mod_problems")),
          button(say("rank.close"), dismiss, "small"),
        ),
        [...this.#modProblems].slice(-10).map((text) => el("p", text)),
      )
    );
  }

  #controls(event) {
    const { phase, locked, plan, rounds } = event;
    const away = new Set(event.entrants.filter((each) => each.away).map(({ id }) => id));
    const absent = rounds
      .at(-1)
      ?.flat()
      .filter((entry) => entry[4] && away.has(entry[0])).length;
    const link = `${this.#site}/?room=${plan.code}`;
    const state = {
      lobby:
        plan.starts_at && new Date(plan.starts_at) > new Date()
          ? say("host.opens", { time: new Date(plan.starts_at).toLocaleString() })
          : say("host.lobby"),
      playing: say("event.playing"),
      results: say("host.results"),
      finished: winnerTitle(event.standings, event.byTeams),
    };
    return el(
      "section.card.wide",
      el(
        "div.row.tools",
        el("p.headline.grow", state[phase]),
        el("a", { href: link, target: "_blank" }, link),
        el("a", { href: "/screen", target: "_blank" }, say("host.screen")),
      ),
      el(
        "div.row.tools",
        phase === "lobby"
          ? this.#does(say("room.start"), "game-start", {
              kind: "primary",
              enabled: event.entrants.length > 0,
            })
          : this.#does(say("host.next"), "game-rise", {
              kind: "primary",
              enabled: phase === "results",
              question: absent > 0 && say("host.absent", { count: absent }),
            }),
        this.#does(say(phase === "results" ? "host.finish" : "menu.stop"), "end-round", {
          enabled: phase === "playing" || phase === "results",
          question: say(phase === "results" ? "host.finish_sure" : "host.end_sure"),
        }),
        this.#does(say("host.redo"), "redo-round", {
          enabled: phase !== "lobby",
          question: say("host.redo_sure", { n: rounds.length }),
        }),
        this.#does(say(locked ? "host.unlock" : "host.lock"), "lock-event", {
          data: { locked: !locked },
        }),
        this.#does(say("host.csv"), "get-results"),
        el("span.grow"),
        this.#does(say("host.close"), "close-event", {
          kind: "danger",
          question: say("host.close_sure"),
        }),
      ),
    );
  }

  #roster(event) {
    const row = ({ id, name, bot, away }) => {
      const rename = () => {
        const nickname = prompt(say("host.rename", { name }), name);
        if (nickname !== null)
          this.send("rename-entrant", { id, nickname: nickname.slice(0, 200) });
      };
      const removal = say("room.kick", { name });
      return el(
        `li.${away ? "faded" : ""}`,
        el("bdi.name", name),
        away &&
          this.#does(say("host.away"), "release-entrant", {
            data: { id },
            kind: "small",
            question: say("host.release_sure", { name }),
          }),
        !bot &&
          Object.assign(button("✎", rename, "small"), { ariaLabel: say("host.rename", { name }) }),
        Object.assign(
          this.#does("×", "kick-entrant", {
            data: { id },
            kind: "small",
            question: !bot && `${removal}?`,
          }),
          { ariaLabel: removal },
        ),
      );
    };
    const fillUp = () =>
      this.send("fill-event", { players: Math.round(Number(this.#players.value)) });
    return el(
      "section.card",
      el("h2", headCount(event)),
      event.phase === "lobby" &&
        form(
          "row.tools",
          fillUp,
          el("label", { htmlFor: "players" }, say("host.fill_to")),
          this.#players,
          el("button", say("host.fill")),
        ),
      el("ul.people", event.entrants.map(row)),
    );
  }

  #round(event, index) {
    const { rounds } = event.plan;
    const { groups, seconds, rise_percent: percent } = rounds[index];
    const final = index === rounds.length - 1;
    const list = (group, n) =>
      el(
        "div",
        el("h2", say("event.group", { n: n + 1 }), isRunning(group) && ` · ${say("host.live")}`),
        groupList(event, group, null, final),
      );
    return el(
      "section.card",
      el("p", roundTitle(event, index)),
      event.rounds[index]
        ? el("div.groups", event.rounds[index].map(list))
        : el(
            "p.quiet",
            say(final ? "host.final_plan" : "host.round_plan", { groups, seconds, percent }),
          ),
    );
  }
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

loadTexts().then(() => (window.app = new Console()));
