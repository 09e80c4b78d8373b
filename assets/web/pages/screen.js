// The projector: the invitation, the live heats, the results and the podium; or one room.
import { Connection } from "../net/connection.js";
import { keepAwake } from "../ui/awake.js";
import { celebrate } from "../ui/confetti.js";
import { el, fill, form, kept, notify, styled } from "../ui/dom.js";
import * as parts from "../ui/event.js";
import { FOLLOW_MS, Follower } from "../net/follower.js";
import { Monitor } from "./monitor.js";
import { qrSource, showNews } from "../ui/news.js";
import { Pager } from "../ui/pager.js";
import { perTab, takeSecret } from "../ui/storage.js";
import { modeName, say, scoreName, start, useModTexts } from "../ui/text.js";

const MOST_MONITORS = 4;
const HEATS_MS = 15_000; // before the next four have their turn
const LEAST_HEATS_MS = 4000;
const ROWS = 15; // in a column
const LACKING = ["ERR_CODE_NEEDED", "ERR_PASSWORD_NEEDED"];
const MOST_STEPS = 8; // of a long cup, around the next round
const NAMED_STEPS = 5; // with more rounds, only the next is named

class Projector {
  monitors = [];
  #site = "";
  #place = {};
  #shown = "";
  #follower;
  #names = new Pager("ul.cloud.paged");
  #columns = new Pager("div.columns.paged");
  #turn = 0;
  #lacks = null; // the reason key of what it must be given before it may show names
  #hasTriedPassword = false;
  #codeField = kept(
    el("input", { id: "code", required: true, maxLength: 200, autocomplete: "off" }),
  );
  #passwordField = kept(el("input", { id: "password", maxLength: 200, autocomplete: "off" }));

  constructor() {
    const pass = takeSecret(); // from the console's link
    if (pass) perTab.set("host-pass", pass);
    this.code = new URLSearchParams(location.search).get("event");
    this.#codeField.value = this.code ?? "";
    this.connection = new Connection((command, data) => this.#hear(command, data));
    this.#follower = new Follower(this.connection);
    this.follow = () => this.#follower.ask(this.code);
    setInterval(() => {
      if (this.connection.hasNewPass) this.connection.open();
      this.follow(); // the host may have turned to another event
      this.#render(); // and the hour of opening may have come
    }, FOLLOW_MS);
    this.#turnHeats();
    keepAwake(true);
    addEventListener("dblclick", () => document.documentElement.requestFullscreen?.());
    addEventListener("keydown", ({ key }) => {
      const step = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[key];
      if (step) this.turn(step);
    });
  }

  turn(step, pagers = [this.#names, this.#columns]) {
    pagers.forEach((pager) => pager.turn(step));
    this.#turn += step;
    this.#render();
  }

  /** Soon enough for every heat to be seen in a round. */
  #turnHeats() {
    const { phase, rounds, plan } = this.#place.event ?? {};
    const pages = phase === "playing" ? rounds.at(-1).length / MOST_MONITORS : 0;
    const share =
      pages > 1 ? (1000 * plan.rounds[rounds.length - 1].seconds) / Math.ceil(pages) : 0;
    setTimeout(
      () => {
        if (share) this.turn(1, []);
        this.#turnHeats();
      },
      share ? Math.max(LEAST_HEATS_MS, Math.min(share, HEATS_MS)) : FOLLOW_MS,
    );
  }

  #hear(command, data) {
    this.#follower.hear(command, data);
    if (command === "offline") notify(say("net.reconnecting"));
    else if (LACKING.includes(data.reasonKey)) {
      this.#lacks = data.reasonKey;
      notify(this.#hasTriedPassword ? say("host.wrong") : "");
      this.#render();
    } else if (command === "error") notify(say(data.reasonKey, data.details));
    else if (command === "games") useModTexts(data.translations);
    else if (command === "welcome") {
      this.#site = data.site;
      this.follow();
    } else if (command === "place") {
      if (data.event) notify("");
      if (data.event) [this.#lacks, this.#hasTriedPassword] = [null, false];
      const [was, now] = [this.#place, data].map(({ event }) => event?.phase);
      if (now === "finished" && was && was !== now) celebrate();
      this.#place = data;
      showNews(data.host);
      this.#render();
    }
  }

  #render() {
    const { event, host = {} } = this.#place;
    const page = document.getElementById("page");
    const [heats, counter] = this.#watch(host.projector, event);
    if (host.projector || !event) {
      this.#shown = "";
      return fill(page, host.projector ? heats : this.#lacks && this.#entry());
    }
    const { phase, plan, rounds } = event;
    const pager = phase === "lobby" ? this.#names : this.#columns;
    const [note, body, items] = {
      lobby: () => [
        parts.headCount(event),
        lobby(event, host.site ?? this.#site, host, pager.node),
        parts.nameTags(event),
      ],
      playing: () => [parts.roundTitle(event, rounds.length - 1), heats, []],
      results: () => [
        say("screen.next", { round: parts.roundTitle(event, parts.nextRound(event) - 1) }),
        el("div.bracket", steps(event), pager.node),
        parts.isCup(event) && !event.interrupted ? standingColumns(event) : groupColumns(event),
      ],
      finished: () => [
        parts.winnerTitle(event.standings, event.byTeams),
        el("div.finish", podium(event), pager.node),
        standingColumns(event),
      ],
    }[phase]();
    const pages = phase === "playing" ? el("span.pages", counter) : pager.counter;
    fill(page, el("header", el("h1", plan.name), pages, el("p", note)), body);
    // Someone's phone going to sleep must not make the table move again.
    const shown = phase + items.map((item) => item.className + item.textContent).join();
    if (shown !== this.#shown) pager.show(items, `${plan.code} ${phase} ${rounds.length}`);
    this.#shown = shown;
  }

  #entry() {
    const submit = () => {
      this.code = this.#codeField.value.trim();
      history.replaceState(null, "", `/screen?event=${encodeURIComponent(this.code)}`);
      this.#hasTriedPassword = Boolean(this.#passwordField.value);
      this.connection.givePassword(this.#passwordField.value);
      this.follow();
    };
    return form(
      "card.entry",
      submit,
      el("p", say(this.#lacks)),
      el("label", say("host.code"), this.#codeField),
      this.#lacks === "ERR_PASSWORD_NEEDED" &&
        el("label", say("rooms.password"), this.#passwordField),
      el("button.primary", say("screen.show")),
    );
  }

  /** Keeps a monitor on each thing that is to be seen now. */
  #watch(room, event) {
    const groups = !room && event?.phase === "playing" ? event.rounds.at(-1) : [];
    const running = [...groups.keys()].filter((index) => parts.isRunning(groups[index]));
    const pages = Math.ceil(running.length / MOST_MONITORS);
    if (pages < 2) this.#turn = 0;
    const page = ((this.#turn % pages) + pages) % pages || 0;
    const wanted = room ? [null] : running.slice(page * MOST_MONITORS, (page + 1) * MOST_MONITORS);
    const code = room || event?.plan.code;
    const staying = this.monitors.filter(
      (each) => each.code === code && wanted.includes(each.group),
    );
    this.monitors.filter((each) => !staying.includes(each)).forEach((each) => each.close());
    this.monitors = wanted.map(
      (index) => staying.find(({ group }) => group === index) ?? new Monitor(code, index),
    );
    const heats = el(
      "div.heats",
      this.monitors.map(({ node }) => node),
    );
    return [
      styled(heats, { across: wanted.length > 1 ? 2 : 1 }),
      pages > 1 && `${page + 1} / ${pages}`,
    ];
  }
}

/** A name's width, as a share of an ordinary one's. Chinese is twice as wide as Latin. */
const span = (name) =>
  ([...name].reduce((sum, each) => sum + (each > "\u2e80" ? 1.7 : 1), 0) + 3) / 10;

function lobby(event, site, news, names) {
  const { code } = event.plan;
  return el(
    "div.lobby",
    el(
      "section.card.join",
      el("img.qr", { src: qrSource(code, news), alt: "" }),
      el("p", site.replace(/^http:\/\//, "")),
      styled(el("p.code", code), { letters: code.length }),
      news.password && el("p", `${say("rooms.password")}: ${news.password}`),
      event.locked && el("p.quiet", say("ERR_EVENT_LOCKED")),
      parts.opensLater(event) && el("p.quiet", parts.openingText(event)),
    ),
    styled(
      el("section.card.names", event.entrants.length ? names : el("h2", say("screen.empty"))),
      {
        side: Math.sqrt(event.entrants.reduce((sum, { name }) => sum + span(name), 1)),
      },
    ),
  );
}

function steps(event) {
  const { plan, left } = event;
  const next = parts.nextRound(event) - 1;
  const due = parts.dueNext(event).filter(({ id }) => !left.includes(id)).length;
  const step = ({ mode }, index) => {
    const kind = index < next ? "done" : index === next ? "next" : "";
    const isNamed = kind === "next" || plan.rounds.length <= NAMED_STEPS;
    return el(
      `li.${kind}`,
      isNamed ? `${index + 1} · ${modeName(mode)}` : index + 1,
      kind === "next" && el("small", say("hud.players", { count: due })),
    );
  };
  const first = Math.max(0, Math.min(next - 2, plan.rounds.length - MOST_STEPS));
  return el("ol", plan.rounds.map(step).slice(first, first + MOST_STEPS));
}

/** A list, in cards that are as even as can be and no taller than the screen. */
function columns(title, rows) {
  const count = Math.ceil(rows.length / ROWS);
  const each = Math.ceil(rows.length / count);
  return Array.from({ length: count }, (_, n) =>
    el("section.card", el("h2", title), el("ul.people", rows.slice(n * each, (n + 1) * each))),
  );
}

/** A short list, which has the screen to itself, is set larger. */
function standingColumns(event) {
  const rows = parts.standingRows(event);
  const cards = columns(parts.standingsTitle(event), rows);
  const isShort = rows.length <= 10 && event.standings.every(([, , name]) => span(name) <= 1.5);
  if (isShort && parts.isCup(event)) cards[0]?.classList.add("large");
  return cards;
}

function groupColumns(event) {
  const unit = scoreName(event.plan.rounds[event.rounds.length - 1].mode);
  return event.rounds
    .at(-1)
    .flatMap((group, index) =>
      columns(`${say("event.group", { n: index + 1 })} · ${unit}`, parts.groupRows(event, group)),
    );
}

function podium({ standings }) {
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
  return el("div.podium", step("second", 2), step("first", 1), step("third", 3));
}

start(() => new Projector());
