// The console's card for each round: its groups once it has begun, and until then its plan.
import { AUTO } from "../net/constants.js";
import { el, select } from "../ui/dom.js";
import * as parts from "../ui/event.js";
import { watchButton } from "./watching.js";
import { firstChoices, modeName, say } from "../ui/text.js";

export function roundCard(app, event, index) {
  const isLatest = index === event.rounds.length - 1;
  const isRedo = event.otherAttempts.some(({ played, heats }) => played === heats);
  const isToCome = !event.rounds[index] || (isLatest && event.interrupted && !isRedo);
  return el(
    "section.card",
    { id: `round-${index + 1}` },
    el("p", parts.roundTitle(event, index)),
    event.rounds[index] ? groups(app, event, index) : outline(event, index),
    isLatest && event.otherAttempts.length > 0 && attempts(app, event),
    isToCome && event.phase !== "finished" && changes(app, event, index),
  );
}

function groups(app, event, index) {
  const final = index === event.plan.rounds.length - 1;
  const state = event.phase === "playing" ? "host.live" : "host.unplayed";
  const list = (group, n) =>
    el(
      "div",
      el("h2", say("event.group", { n: n + 1 }), parts.isRunning(group) && ` · ${say(state)}`),
      event.phase === "playing" &&
        parts.isRunning(group) &&
        el(
          "div.row.tools",
          watchButton(app, event.plan.code, n),
          event.rounds[index].length > 1 && pinButton(app, n + 1),
        ),
      el("ul.people", parts.groupRows(event, group, null, final)),
    );
  return el("div.groups", event.rounds[index].map(list));
}

function pinButton(app, group) {
  const isPinned = app.place.host.pinned === group;
  return app.does(say(isPinned ? "host.unpin" : "host.pin"), "set-controls", {
    data: { pinned: isPinned ? 0 : group },
    kind: isPinned ? "small.alarm" : "small",
  });
}

function outline(event, index) {
  const { rounds } = event.plan;
  const { groups, seconds, rise_percent: percent } = rounds[index];
  const final = index === rounds.length - 1;
  const facts = [
    groups === AUTO ? say("host.auto_groups") : say("host.most_groups", { groups }),
    say("host.duration", { seconds }),
    !parts.isCup(event) && (final ? say("host.final") : say("host.share", { percent })),
  ];
  return el("p.quiet", facts.filter(Boolean).join(" · "));
}

function attempts(app, event) {
  const goBack = ({ number, played, heats }) =>
    app.does(say("host.go_back", { attempt: number }), "choose-attempt", {
      data: { ...parts.target(event), attempt: number },
      kind: "small",
      enabled: !parts.isFinishedEarly(event),
      question: say("host.go_back_sure", {
        ...parts.naming(event),
        attempt: number,
        played,
        heats,
      }),
    });
  return el(
    "div.row.tools",
    el("span.quiet", say("host.attempt", { attempt: event.attempt })),
    event.otherAttempts.map(goBack),
  );
}

function changes(app, event, index) {
  const { rounds } = event.plan;
  const { mode } = rounds[index];
  const isGone = !app.games.some((game) => game.mode === mode);
  const games = app.games.map((game) => [game.mode, modeName(game.mode)]);
  const target = { ...parts.target(event), edits: event.edits };
  const naming = { ...parts.naming(event), n: index + 1, game: modeName(mode) };
  const change = (picked) => {
    if (event.rounds[index] && !confirm(say("host.change_sure", naming))) return app.render();
    const choices = firstChoices(app.games, picked);
    const changed = (each, n) => (n === index ? { ...each, mode: picked, choices } : each);
    app.send("set-rounds", { ...target, rounds: rounds.map(changed) });
  };
  const chooser = select(isGone ? [[mode, modeName(mode)], ...games] : games, mode, change);
  const isTheOnlyOneLeft = index === rounds.length - 1 && index <= parts.nextRound(event) - 1;
  return el(
    "div.row.tools",
    Object.assign(chooser, { ariaLabel: say("host.game_of", naming) }),
    !isTheOnlyOneLeft &&
      app.does(say("host.skip"), "set-rounds", {
        data: { ...target, rounds: rounds.filter((_, n) => n !== index) },
        kind: "small",
        ariaLabel: say("host.skip_round", naming),
        question: say("host.skip_sure", naming),
      }),
    isGone && el("span.tag", say("host.game_gone")),
  );
}
