// The console's tab for one event, with a button for each thing that can be done to it.
import { AUTO, PLAN } from "../net/constants.js";
import { button, el, form, rowButton, select } from "../ui/dom.js";
import * as parts from "../ui/event.js";
import { withPassword } from "../ui/news.js";
import { removedList } from "../ui/people.js";
import { Planner } from "./planner.js";
import { say } from "../ui/text.js";

export function eventTab(app) {
  const { event } = app.place;
  if (app.planner || !event) return app.planner?.show(app);
  const plan = () => {
    app.planner = new Planner(app.games, app.freeCode);
    app.render();
  };
  const ready = ({ detail: clicks }) => {
    const isUnderWay = event.rounds.length > 0 && event.phase !== "finished";
    if (clicks < 2 && (!isUnderWay || confirm(say("host.another_sure"))))
      app.create({ ...app.overview.cup, code: app.freeCode, name: say("host.cup") });
  };
  const others = app.events.map((each) => [each.code, `${each.name} (${each.code})`]);
  const chooser = select(others, event.plan.code, (code) => app.follower.ask(code));
  return [
    el(
      "div.row.tools.wide",
      el("h1", event.plan.name),
      Object.assign(chooser, { ariaLabel: say("host.event") }),
      button(say("host.ready_cup"), ready),
      button(say("host.new"), plan),
    ),
    controls(app, event),
    roster(app, event),
    el(
      "div.stack",
      parts.standingsCard(event),
      event.plan.rounds.map((_, index) => roundCard(event, index)),
    ),
  ];
}

/** What becomes of those who are not there, if a round starts now. */
function absenceQuestion(event) {
  const due = parts.dueNext(event);
  const left = due.filter(({ id }) => event.left.includes(id));
  const away = due.filter((each) => each.away && !left.includes(each));
  const line = (key, people) => {
    const names = people.slice(0, 8).map(({ name }) => name);
    const more = people.length > 8 ? ` +${people.length - 8}` : "";
    return people.length > 0 && say(key, { names: names.join(", ") + more });
  };
  const lines = [
    line("host.absent", away),
    line(parts.isCup(event) ? "host.left_cup" : "host.left", left),
  ].filter(Boolean);
  return lines.length > 0 && [...lines, say("host.start_sure")].join("\n\n");
}

function controls(app, event) {
  const { phase, locked, plan, rounds } = event;
  const link = withPassword(
    `${app.place.host.site ?? app.site}/?room=${plan.code}`,
    app.place.host,
  );
  const state = {
    lobby: parts.opensLater(event) ? parts.openingText(event) : say("host.lobby"),
    playing: say("event.playing"),
    results: say("host.results"),
    finished: parts.winnerTitle(event.standings, event.byTeams),
  };
  // Each names its round, since the event may move on while a question is open.
  const [data, isOver] = [{ round: rounds.length }, phase === "results"];
  const [label, start] =
    phase === "lobby" ? ["room.start", "game-start"] : ["host.next", "game-rise"];
  return el(
    "section.card.wide",
    el(
      "div.row.tools",
      el("p.headline.grow", state[phase]),
      el("a", { href: link, target: "_blank" }, link),
    ),
    el(
      "div.row.tools",
      app.does(say(label), start, {
        data: { round: rounds.length + 1 },
        kind: "primary",
        enabled: isOver || (phase === "lobby" && event.entrants.length > 0),
        question: absenceQuestion(event),
      }),
      app.does(say(isOver ? "host.finish" : "menu.stop"), isOver ? "finish-event" : "end-round", {
        data,
        enabled: phase === "playing" || isOver,
        question: say(isOver ? "host.finish_sure" : "host.end_sure"),
      }),
      app.does(say("host.redo"), "redo-round", {
        data,
        enabled: phase !== "lobby",
        question: say("host.redo_sure", { n: rounds.length }),
      }),
      app.does(say("host.gather"), "gather", {
        enabled: phase !== "finished",
        question: say("host.gather_sure"),
      }),
      app.does(say(locked ? "host.unlock" : "host.lock"), "lock-event", {
        data: { locked: !locked },
      }),
      app.does(say("host.csv"), "get-results"),
      el("span.grow"),
      app.does(say("host.close"), "close-event", {
        kind: "danger",
        question: say("host.close_sure"),
      }),
    ),
  );
}

function roster(app, event) {
  const row = ({ id, name, bot, away, byName }) =>
    el(
      `li.${away ? "faded" : ""}`,
      el("bdi.name", name),
      byName &&
        !away &&
        app.does(say("host.by_name"), "release-entrant", {
          data: { id },
          kind: "small.tag",
          question: say("host.by_name_help", { name }),
        }),
      away &&
        app.does(say("host.away"), "release-entrant", {
          data: { id },
          kind: "small",
          question: say("host.release_sure", { name }),
        }),
      !bot && app.renameButton("rename-entrant", { id, name }),
      rowButton("×", () => app.send("kick-entrant", { id }), say("room.kick", { name })),
    );
  const limits = { type: "number", min: 0, max: PLAN.max_players.maximum, value: 16 };
  const players = app.field("players", limits);
  return el(
    "section.card.roster",
    el("h2", parts.headCount(event)),
    event.phase === "lobby" &&
      form(
        "row.tools",
        () => app.send("fill-event", { players: Math.round(Number(players.value)) }),
        el("label", { htmlFor: "players" }, say("host.fill_to")),
        players,
        el("button", say("host.fill")),
      ),
    el("ul.people", event.entrants.map(row)),
    removedList(event.removed, (id) => app.send("restore-entrant", { id })),
  );
}

function roundCard(event, index) {
  const { rounds } = event.plan;
  const { groups, seconds, rise_percent: percent } = rounds[index];
  const final = index === rounds.length - 1;
  const list = (group, n) =>
    el(
      "div",
      el(
        "h2",
        say("event.group", { n: n + 1 }),
        parts.isRunning(group) && ` · ${say("host.live")}`,
      ),
      el("ul.people", parts.groupRows(event, group, null, final)),
    );
  const outline = [
    groups === AUTO ? say("host.auto_groups") : say("host.most_groups", { groups }),
    say("host.duration", { seconds }),
    !parts.isCup(event) && (final ? say("host.final") : say("host.share", { percent })),
  ];
  return el(
    "section.card",
    el("p", parts.roundTitle(event, index)),
    event.rounds[index]
      ? el("div.groups", event.rounds[index].map(list))
      : el("p.quiet", outline.filter(Boolean).join(" · ")),
  );
}
