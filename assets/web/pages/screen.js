// The projector: the invitation, the live heats, the results and the podium; or one room.
import { Connection } from "../net/connection.js";
import { keepAwake } from "../ui/awake.js";
import { celebrate } from "../ui/confetti.js";
import { el, fill, form, kept, notify } from "../ui/dom.js";
import * as parts from "../ui/event.js";
import { FOLLOW_MS, Follower } from "../net/follower.js";
import { Monitor } from "./monitor.js";
import { playPiece } from "../render/sound.js";
import { Broadcast, roundOf } from "../screen/broadcast.js";
import * as pages from "../screen/pages.js";
import { roundCard } from "../ui/card.js";
import { fitNames, useNames } from "../ui/names.js";
import { showNews } from "../ui/news.js";
import { Pager } from "../ui/pager.js";
import { perTab, showAddress, takeSecret } from "../ui/storage.js";
import { say, start, useModTexts } from "../ui/text.js";

const HEATS_MS = 1000;
const [SETTLING_MS, WINNER_MS] = [2400, 2400]; // as long as the animations in screen.css
const LACKING = ["ERR_CODE_NEEDED", "ERR_PASSWORD_NEEDED"];

class Projector {
  monitor = null; // of the heat or the room that is on show
  #broadcast = null;
  #games = [];
  #phase = null; // the one that is on show, which a replay can hold back
  #site = "";
  #place = {};
  #shown = "";
  #follower;
  #names = new Pager("ul.cloud.paged");
  #columns = new Pager("div.columns.paged");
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
      this.render(); // and the hour of opening may have come
    }, FOLLOW_MS);
    setInterval(() => this.#broadcast && this.connection.send("get-heats"), HEATS_MS);
    keepAwake(true);
    addEventListener("dblclick", () => document.documentElement.requestFullscreen?.());
    addEventListener("keydown", ({ key }) => {
      const step = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[key];
      if (step) this.turn(step);
    });
  }

  turn(step) {
    [this.#names, this.#columns, this.#broadcast].forEach((each) => each?.turn(step));
    this.render();
  }

  #hear(command, data) {
    this.#follower.hear(command, data);
    if (command === "offline") notify(say("net.reconnecting"));
    else if (LACKING.includes(data.reasonKey)) {
      this.#lacks = data.reasonKey;
      notify(this.#hasTriedPassword ? say("host.wrong") : "");
      this.render();
    } else if (command === "error") notify(say(data.reasonKey, data.details));
    else if (command === "games") {
      this.#games = [...data.games, ...data.eventGames];
      useModTexts(data.translations);
    } else if (command === "heats" && this.#broadcast) {
      this.#broadcast.news = data.heats;
      this.render();
    } else if (command === "welcome") {
      this.#site = data.site;
      this.follow();
    } else if (command === "place") {
      if (data.event) notify("");
      if (data.event) [this.#lacks, this.#hasTriedPassword] = [null, false];
      this.#place = data;
      if (!data.host.projector) useNames(data);
      showNews(data.host);
      this.render();
    }
  }

  render() {
    const { event, host = {} } = this.#place;
    const page = document.getElementById("page");
    this.#watch(host, event);
    if (host.projector || !event) {
      [this.#shown, this.#phase] = ["", null];
      return fill(
        page,
        host.projector ? el("div.heats", this.monitor.node) : this.#lacks && this.#entry(),
      );
    }
    const { plan, rounds } = event;
    const phase = this.#broadcast ? "playing" : event.phase;
    const join = pages.joinCard(event, host.site ?? this.#site, host);
    const next = roundCard(event, parts.nextRound(event), this.#games);
    const pager = phase === "lobby" ? this.#names : this.#columns;
    const [note, body, items] = {
      lobby: () => [
        parts.headCount(event),
        el("div.lobby", join, el("div.beside", pages.namesCard(event, pager.node), next)),
        parts.nameTags(event),
      ],
      playing: () => [
        parts.roundTitle(event, rounds.length - 1),
        el(
          `div.heats.${join ? "joinable" : ""}`,
          this.monitor.node,
          join,
          this.#broadcast.ticker(event),
        ),
        [],
      ],
      results: () => [
        say("screen.next", { round: parts.roundTitle(event, parts.nextRound(event) - 1) }),
        el("div.bracket", pages.steps(event), pager.node, el("div.beside", next, join)),
        parts.isCup(event) && !event.interrupted
          ? pages.standingColumns(event)
          : pages.groupColumns(event),
      ],
      finished: () => [
        parts.winnerTitle(event.standings, event.byTeams),
        el("div.finish", pages.podium(event), pager.node),
        pages.standingColumns(event),
      ],
    }[phase]();
    fill(
      page,
      el("header", el("h1.name", plan.name), phase !== "playing" && pager.counter, el("p", note)),
      body,
    );
    if (phase !== this.#phase && this.#phase) this.#arriveAt(phase);
    this.#phase = phase;
    // Someone's phone going to sleep must not make the table move again.
    const shown = phase + items.map((item) => item.className + item.textContent).join();
    if (shown !== this.#shown) pager.show(items, `${plan.code} ${phase} ${rounds.length}`);
    this.#shown = shown;
    page.querySelectorAll("header, .podium, .ticker").forEach(fitNames);
  }

  /** The standings move once, and not again as their pages turn. */
  #arriveAt(phase) {
    const { classList } = this.#columns.node;
    classList.toggle("settling", phase === "results");
    setTimeout(() => classList.remove("settling"), SETTLING_MS);
    if (phase !== "finished") return;
    playPiece("podium");
    setTimeout(() => this.#phase === phase && celebrate(), WINNER_MS);
  }

  #entry() {
    const submit = () => {
      this.code = this.#codeField.value.trim();
      showAddress(`/screen?event=${encodeURIComponent(this.code)}`);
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

  /** Keeps a monitor on what is to be seen now. A round's last replay is shown to its end. */
  #watch({ projector: room, pinned = 0 }, event) {
    const isSameRound = event && this.#broadcast?.round === roundOf(event);
    const isOn = !room && (event?.phase === "playing" || (isSameRound && this.monitor.isReplaying));
    if (!(this.#broadcast ? isOn && isSameRound : room && this.monitor?.code === room)) {
      this.monitor?.close();
      this.#broadcast = isOn ? new Broadcast(event, () => this.render()) : null;
      this.monitor = room ? new Monitor(room) : (this.#broadcast?.monitor ?? null);
    }
    this.#broadcast?.direct(event, pinned);
  }
}

start(() => new Projector());
