// The console's tab for one event, with a button for each thing that can be done to it.
import { PLAN } from "../net/constants.js";
import { button, el, form, rowButton, select } from "../ui/dom.js";
import * as parts from "../ui/event.js";
import { withPassword } from "../ui/news.js";
import { removedList } from "../ui/people.js";
import { pastCard } from "./past.js";
import { Planner } from "./planner.js";
import { roundCard } from "./rounds.js";
import { watched } from "./watching.js";
import { decimalComma, find, firstChoices, say } from "../ui/text.js";

export function eventTab(app) {
  const { event } = app.place;
  if (app.planner || !event) return app.planner?.show(app);
  const plan = () => {
    app.planner = new Planner(app.games, app.freeCode);
    app.render();
  };
  const ready = () => {
    const isUnderWay = event.rounds.length > 0 && event.phase !== "finished";
    const rounds = app.overview.cup.rounds.map((round) => ({
      ...round,
      choices: { ...firstChoices(app.games, round.mode), ...round.choices },
    }));
    if (!isUnderWay || confirm(say("host.another_sure", parts.naming(event))))
      app.create({ ...app.overview.cup, rounds, code: app.freeCode, name: say("host.cup") });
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
    watched(app),
    app.gathered?.code === event.plan.code && gatherReport(app),
    roster(app, event),
    el(
      "div.stack",
      parts.standingsCard(event),
      event.plan.rounds.map((_, index) => roundCard(app, event, index)),
    ),
    pastCard(app),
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
  const sure = say("host.start_sure", { ...parts.naming(event), n: parts.nextRound(event) });
  return lines.length > 0 && [...lines, sure].join("\n\n");
}

function controls(app, event) {
  const { phase, locked, plan, interrupted, attempt } = event;
  const link = withPassword(
    `${app.place.host.site ?? app.site}/?room=${plan.code}`,
    app.place.host,
  );
  const state = {
    lobby: parts.opensLater(event) ? parts.openingText(event) : say("host.lobby"),
    playing: say("event.playing"),
    results: say(interrupted ? "host.interrupted" : "host.results"),
    finished: parts.winnerTitle(event.standings, event.byTeams),
  };
  const [data, naming, isOver] = [parts.target(event), parts.naming(event), phase === "results"];
  const named = parts.named(event);
  const [next, isEarly] = [parts.nextRound(event), parts.isFinishedEarly(event)];
  const label =
    phase === "lobby" ? "room.start" : interrupted || isEarly ? "host.go_on" : "host.next";
  return el(
    "section.card.wide",
    el(
      "div.row.tools",
      el("p.headline.grow", state[phase]),
      el("a", { href: link, target: "_blank" }, link),
    ),
    el(
      "div.row.tools",
      app.does(say(label, { n: next }), phase === "lobby" ? "game-start" : "game-rise", {
        data: { ...named, round: next },
        kind: "primary",
        enabled: isOver || isEarly || (phase === "lobby" && event.entrants.length > 0),
        question: absenceQuestion(event),
      }),
      app.does(say(isOver ? "host.finish" : "menu.stop"), isOver ? "finish-event" : "end-round", {
        data,
        enabled: phase === "playing" || isOver,
        question: say(isOver ? "host.finish_sure" : "host.end_sure", naming),
      }),
      app.does(say("host.redo"), "redo-round", {
        data: { ...data, attempt },
        enabled: phase !== "lobby" && !isEarly,
        question: say("host.redo_sure", naming),
      }),
      app.does(say("host.gather"), "gather", {
        data: named,
        enabled: phase !== "finished",
        question: say("host.gather_sure", naming),
      }),
      app.does(say(locked ? "host.unlock" : "host.lock"), "lock-event", {
        data: { ...named, locked: !locked },
      }),
      app.does(say("host.csv"), "get-results", { data: { ...named, decimalComma } }),
      el("span.grow"),
      app.does(say("host.close"), "close-event", {
        data,
        kind: "danger",
        question: say(phase === "lobby" ? "host.close_lobby_sure" : "host.close_sure", naming),
      }),
    ),
  );
}

function gatherReport(app) {
  const { came, asleep, missed } = app.gathered;
  const line = (title, names) =>
    names.length > 0 && el("p", el("span.quiet", `${title} (${names.length}): `), names.join(", "));
  const why = ([reason, names]) => line(find(`gather.${reason}`) ?? say(reason), names);
  const lines = [
    line(say("gather.came"), came) || el("p", say("gather.nobody")),
    line(say("gather.asleep"), asleep),
    Object.entries(missed).map(why),
  ];
  const dismiss = () => {
    app.gathered = null;
    app.render();
  };
  return el(
    "section.card.wide.gathered",
    el(
      "div.row.tools",
      el("h2.grow", say("host.gather")),
      button(say("host.hide"), dismiss, "small"),
    ),
    lines,
  );
}

/** The buttons by which the host lets a place pass to another phone, if it may need to. */
function placeButtons(app, named, { id, name, away, byName, offered }) {
  const release = (label, kind, question, n) =>
    app.does(say(label, { n }), "release-entrant", {
      data: { ...named, id, to: n },
      kind,
      question: say(question, { name, n }),
    });
  const asking = app.place.claims.filter(([entrant]) => entrant === id);
  const question = away ? "host.claimed_sure" : "host.contested_sure";
  if (asking.length > 0 && (away || byName))
    return asking.map(([, n]) => release("host.claimed", "small.alarm", question, n));
  if (offered) return el("span.tag", say("host.offered"));
  if (away) return release("host.away", "small", "host.release_sure");
  return byName && el("span.tag", say("host.by_name"));
}

function roster(app, event) {
  const named = parts.named(event);
  const row = (entrant) => {
    const { id, name, bot, away } = entrant;
    const isAsked = app.place.claims.some(([claimed]) => claimed === id);
    return el(
      `li.${away && !isAsked ? "faded" : ""}`,
      el("bdi.name", name),
      placeButtons(app, named, entrant),
      !bot && app.renameButton("rename-entrant", { ...named, id, name }),
      rowButton("×", () => app.send("kick-entrant", { ...named, id }), say("room.kick", { name })),
    );
  };
  const limits = { type: "number", min: 0, max: PLAN.max_players.maximum, value: 16 };
  const players = app.field("players", limits);
  return el(
    "section.card.roster",
    el("h2", parts.headCount(event)),
    event.phase === "lobby" &&
      form(
        "row.tools",
        () => app.send("fill-event", { ...named, players: Math.round(Number(players.value)) }),
        el("label", { htmlFor: "players" }, say("host.fill_to")),
        players,
        el("button", say("host.fill")),
      ),
    el("ul.people", event.entrants.map(row)),
    removedList(event.removed, (id) => app.send("restore-entrant", { ...named, id })),
  );
}
