// The projector: the invitation, the live heats, the bracket and the podium.
import { Connection } from "../net/connection.js";
import { el, fill, notify, styled } from "../ui/dom.js";
import {
  groupList,
  headCount,
  isRunning,
  nameCloud,
  roundTitle,
  standingsList,
  winnerTitle,
} from "../ui/event.js";
import { FOLLOW_MS, Follower } from "../net/follower.js";
import { Monitor } from "./monitor.js";
import { loadTexts, modeName, say, useModTexts } from "../ui/text.js";

const MOST_MONITORS = 4;
const MOST_GROUPS = 8; // in a round of the bracket

class Projector {
  monitors = [];
  #site = "";
  #shown = "";
  #drawnAt = 0;
  #follower;

  constructor() {
    const code = new URLSearchParams(location.search).get("event");
    this.connection = new Connection((command, data) => this.#hear(command, data));
    this.#follower = new Follower(this.connection);
    this.follow = () => this.#follower.ask(code);
    setInterval(this.follow, FOLLOW_MS); // the host may have turned to another event
    addEventListener("dblclick", () => document.documentElement.requestFullscreen?.());
    requestAnimationFrame((now) => this.#frame(now));
  }

  #hear(command, data) {
    this.#follower.hear(command, data);
    if (command === "offline") notify(say("net.reconnecting"));
    else if (command === "error") notify(say(data.reasonKey, data.details));
    else if (command === "games") useModTexts(data.translations);
    else if (command === "welcome") {
      this.#site = data.site;
      this.follow();
    } else if (command === "place" && data.event) {
      notify("");
      this.#render(data.event);
    }
  }

  #frame(now) {
    requestAnimationFrame((next) => this.#frame(next));
    this.monitors.forEach((monitor) => monitor.draw(Math.min(0.1, (now - this.#drawnAt) / 1000)));
    this.#drawnAt = now;
  }

  #render(event) {
    const { phase, plan, rounds } = event;
    // Someone's phone going to sleep must not make the podium rise again.
    const shown = JSON.stringify(phase === "finished" ? [plan, event.standings] : event);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const heats = this.#heats(event);
    const [note, body] = {
      lobby: () => [headCount(event), lobby(event, this.#site)],
      playing: () => [roundTitle(event, rounds.length - 1), heats],
      results: () => [
        say("screen.next", { round: roundTitle(event, rounds.length) }),
        bracket(event),
      ],
      finished: () => [winnerTitle(event.standings, event.byTeams), finish(event)],
    }[phase]();
    fill(document.getElementById("page"), el("header", el("h1", plan.name), el("p", note)), body);
  }

  #heats({ phase, plan, rounds }) {
    const groups = phase === "playing" ? rounds.at(-1) : [];
    const wanted = [...groups.keys()]
      .filter((index) => isRunning(groups[index]))
      .slice(0, MOST_MONITORS);
    const kept = this.monitors.filter(
      ({ code, group }) => code === plan.code && wanted.includes(group),
    );
    this.monitors.filter((each) => !kept.includes(each)).forEach((each) => each.close());
    this.monitors = wanted.map(
      (index) => kept.find(({ group }) => group === index) ?? new Monitor(plan.code, index),
    );
    const sizes = {
      across: wanted.length > 1 ? 2 : 1,
      room: wanted.length > 2 ? "14rem" : wanted.length > 1 ? "14rem" : "30rem",
    };
    return styled(
      el(
        "div.heats",
        this.monitors.map(({ node }) => node),
      ),
      sizes,
    );
  }
}

/** A name's width, as a share of an ordinary one's. Chinese is twice as wide as Latin. */
const span = (name) =>
  ([...name].reduce((sum, each) => sum + (each > "\u2e80" ? 1.7 : 1), 0) + 3) / 10;

function lobby(event, site) {
  const { code, starts_at: opens } = event.plan;
  const early = opens && new Date(opens) > new Date();
  return el(
    "div.lobby",
    el(
      "section.card.join",
      el("img.qr", { src: `/qr/${code}.svg`, alt: "" }),
      el("p", site.replace(/^http:\/\//, "")),
      styled(el("p.code", code), { letters: code.length }),
      event.locked && el("p.quiet", say("ERR_EVENT_LOCKED")),
      early && el("p.quiet", say("host.opens", { time: new Date(opens).toLocaleString() })),
    ),
    styled(
      el("section.card", event.entrants.length ? nameCloud(event) : el("h2", say("screen.empty"))),
      { side: Math.sqrt(event.entrants.reduce((sum, { name }) => sum + span(name), 1)) },
    ),
  );
}

/** Every round as a step, over the groups of the one just played. */
function bracket(event) {
  const { plan, rounds } = event;
  const played = rounds.at(-1).slice(0, MOST_GROUPS);
  const risen = rounds
    .at(-1)
    .flat()
    .filter((entry) => entry[4]).length;
  const step = (_, index) => {
    const count = rounds[index]?.flat().length ?? (index === rounds.length && risen);
    const kind = index < rounds.length ? "done" : index === rounds.length ? "next" : "";
    return el(
      `li.${kind}`,
      `${index + 1} · ${modeName(plan.rounds[index].mode)}`,
      count && el("small", say("hud.players", { count })),
    );
  };
  const card = (group, index) =>
    el("section.card", el("h2", say("event.group", { n: index + 1 })), groupList(event, group));
  const longest = Math.max(...played.map((group) => group.length));
  const columns = played.length <= 2 && longest > 16 ? 2 : 1;
  const down = played.length > 4 ? 2 : 1;
  const sizes = {
    down,
    rows: Math.ceil(longest / columns),
    room: down > 1 ? "11.5rem" : "26rem",
  };
  return el(
    "div.bracket",
    el("ol", plan.rounds.map(step)),
    styled(
      el(`div.groups.${played.length * columns > 2 ? "crowded" : ""}`, played.map(card)),
      sizes,
    ),
  );
}

function finish({ standings }) {
  const step = (kind, place) => {
    const names = standings.filter(([each]) => each === place).map(([, , name]) => el("bdi", name));
    return el(
      `div.${kind}`,
      names.length > 0 && [
        names.slice(0, 3),
        names.length > 3 && el("bdi", `+${names.length - 3}`),
        el("b", place),
      ],
    );
  };
  const rows = Math.ceil(standings.length / Math.min(4, Math.ceil(standings.length / 20))) || 1;
  return el(
    "div.finish",
    el("div.podium", step("second", 2), step("first", 1), step("third", 3)),
    styled(
      el(
        `section.card.${standings.length > 20 ? "crowded" : ""}`,
        el("h2", say("event.standings")),
        standingsList(standings),
      ),
      { rows, room: standings.length > 40 ? "27rem" : "30rem" },
    ),
  );
}

loadTexts().then(() => (window.app = new Projector()));
