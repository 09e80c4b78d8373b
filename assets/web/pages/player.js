// The players' page: what the server has said, and the screen that follows from it.
import { CheckUp } from "../net/check_up.js";
import { Connection } from "../net/connection.js";
import { el, fill, kept, notify } from "../ui/dom.js";
import { eventPage, hasBye } from "../ui/event.js";
import { fitNames, useNames } from "../ui/names.js";
import { showNews } from "../ui/news.js";
import * as pages from "./pages.js";
import { useModFiles } from "../render/files.js";
import { feel } from "../render/sound.js";
import { loadViewFiles } from "../render/webgl.js";
import { Play } from "./play.js";
import { findToken, keepToken, nameOf, notePlayer, tokenOf } from "../net/tokens.js";
import { keepAwake } from "../ui/awake.js";
import { ignoreBusyFingers } from "../ui/fingers.js";
import { celebrate, sweepUp } from "../ui/confetti.js";
import { sendStyle } from "../ui/style.js";
import { lasting, showAddress } from "../ui/storage.js";
import { find, say, start, useModTexts } from "../ui/text.js";

const LIST_MS = 3000;
const BURST_MS = 800; // between a death and the dialog, to see what happened
const NOTICE_SECONDS = 7;
const [NOTE_SECONDS, MOST_NOTES] = [20, 2];
const EVENT_MS = 3_600_000; // an event that has had no news for this long is taken to be over

class App {
  site = "";
  games = [];
  rooms = [];
  place = null;
  death = null;
  records = [];
  ownRecord = null; // one of those
  ended = null; // gives the text of why the server will not have this page back
  needsPassword = false;
  checkUp = new CheckUp(this);
  #dialog = null;
  #joinedAs = null; // the name that this tab last went into a room with
  #pressed = false; // it did so for a press, and not by itself
  #run = null;
  #notes = []; // about slips in the mod that this room plays
  #hasRestarted = false;
  #wasSteering = false;
  #lost = null; // where we were, if the server may have forgotten

  constructor(token) {
    this.invited = new URLSearchParams(location.search).get("room") ?? "";
    const typing = { autocomplete: "off", spellcheck: false, maxLength: 200 };
    this.nameField = el("input", { ...typing, id: "name", value: lasting.get("name") ?? "" });
    this.codeField = el("input", {
      ...typing,
      id: "code",
      value: this.invited,
      placeholder: "BCDF",
      autocapitalize: "characters",
    });
    this.passwordField = el("input", { ...typing, id: "password", autocapitalize: "none" });
    [this.nameField, this.codeField, this.passwordField].forEach(kept);
    const hear = (command, data) => this.#hear(command, data);
    this.connection = new Connection(hear, token, keepToken);
    this.connection.patient = Date.now() - lasting.get("entrant-at") < EVENT_MS && Boolean(token);
    this.play = new Play(this.connection, () => this.open(pages.menuDialog));
    addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && this.open(this.#dialog ? null : pages.menuDialog),
    );
    setInterval(() => this.#atHome && this.send("list-rooms"), LIST_MS);
    this.render();
  }

  get #atHome() {
    return Boolean(this.place && !this.place.room && !this.place.event);
  }

  send(command, data) {
    this.connection.send(command, data);
  }

  /** A command that leads into a room, under the name in the field. */
  go(command, data, pressed = true) {
    const name = this.nameField.value;
    if (!name.trim()) {
      this.nameField.focus();
      return this.remind(say("rooms.no_name"));
    }
    const token = tokenOf(name, this.connection.token);
    if (token && !pressed) return notify(say("web.other_tab", { name }));
    if (token) return this.connection.become(token, () => this.go(command, data));
    [this.#joinedAs, this.#pressed] = [name, pressed];
    const key = /[?&]key=([^&#\s]+)/.exec(data.code ?? "")?.[0];
    if (key) this.connection.givePassword(new URLSearchParams(key.slice(1)).get("key"));
    lasting.set("name", name);
    notify("");
    if (this.needsPassword) this.connection.givePassword(this.passwordField.value);
    this.send(command, { ...data, nickname: name });
  }

  remind(text) {
    notify(text, NOTICE_SECONDS, "news");
  }

  leave() {
    this.codeField.value = "";
    this.send("leave-room");
  }

  restart() {
    this.send("restart");
  }

  open(dialog) {
    document.activeElement.blur(); // or Space would press the menu's button again
    this.#dialog = dialog;
    this.render();
  }

  render() {
    const playing = Boolean(this.place?.room?.phase === "playing" && !this.ended);
    const content = this.#page(playing)?.(this);
    document.body.classList.toggle("playing", playing);
    document.getElementById("play").hidden = !playing;
    this.play.paused = playing && Boolean(content);
    if (this.#wasSteering && content && !this.#dialog) ignoreBusyFingers();
    this.#wasSteering = !content;
    fill(document.getElementById("page"), content);
    fitNames(document.getElementById("page"));
    if (playing) sweepUp();
    showNews(this.place?.host);
  }

  #page(playing) {
    const room = this.place?.room;
    if (this.ended) return pages.endedPage;
    if (!this.place && this.checkUp.refused) return pages.refusedPage;
    if (!this.place) return () => el("p.centred.quiet", say("web.connecting"));
    if (playing) return this.#dialog ?? (this.death && room.endless ? pages.gameOverDialog : null);
    if (!room)
      return this.place.event ? () => eventPage(this, pages.switches(this)) : pages.homePage;
    return room.phase === "lobby" ? pages.lobbyPage : pages.resultsPage;
  }

  #hear(command, data) {
    const { play } = this;
    switch (command) {
      case "snapshot":
        play.apply(data);
        if (this.death && !play.ownIsDead && play.match?.newest > this.death.tick)
          this.#setDeath(null);
        return;
      case "offline":
        this.#lost ??= this.place?.event?.plan.code ?? this.place?.room?.code;
        if (!this.#run) this.checkUp.askWhy();
        return notify(this.ended || this.checkUp.refused ? "" : say("web.offline"));
      case "pong":
        return this.checkUp.pong();
      case "welcome":
        this.#hasRestarted = Boolean(this.#run) && this.#run !== data.run && !data.redirected;
        [this.#run, this.ended] = [data.run, null];
        this.site = data.site;
        sendStyle(this);
        this.checkUp.begin();
        if (data.redirected) this.#lost = null;
        return notify("");
      case "games":
        this.games = data.games;
        useModTexts(data.translations);
        useModFiles(data);
        loadViewFiles();
        return this.render();
      case "rooms":
        this.rooms = data.rooms;
        return this.render();
      case "place":
        return this.#move(data);
      case "scene":
        return play.enter(data);
      case "board":
        return play.hud.showBoard(data, this.place.seat);
      case "hud":
        return play.show(data);
      case "drawing":
        return play.match?.sketch.apply(data);
      case "sounds":
        return data.names.forEach(feel);
      case "round-ended":
        return play.hud.showResults(data, this.place.seat);
      case "died":
        return void setTimeout(
          () => play.ownIsDead && !play.match.respawning && this.#setDeath(data),
          BURST_MS,
        );
      case "mod-problem":
        this.#notes = [...this.#notes, data.text].slice(-MOST_NOTES);
        return notify(this.#notes.join("\n\n"), NOTE_SECONDS);
      case "records":
        [this.records, this.ownRecord] = [data.rows, data.rows[data.own]];
        return this.open(this.place.room?.endless ? pages.recordsDialog : null);
      case "error":
        return this.#refused(data);
    }
  }

  #refused({ reasonKey: reason, details, final, lasting: stays }) {
    const isGone = reason === "ERR_ROOM_NOT_FOUND" && this.#hasRestarted && !this.#pressed;
    const isWrong =
      reason === "ERR_PASSWORD_NEEDED" && this.needsPassword && this.passwordField.value.trim();
    const key = isGone ? "web.restarted" : isWrong ? "host.wrong" : reason;
    const text = () => [say(key, details), find(`advice.${key}`)].join(" ");
    this.needsPassword ||= reason === "ERR_PASSWORD_NEEDED";
    if (final) this.ended = text;
    notify(final ? "" : text(), !(stays || isGone) && NOTICE_SECONDS);
    this.render();
  }

  #setDeath(death) {
    this.death = death;
    this.render();
  }

  #move(place) {
    const [before, { room }] = [this.place?.room, place];
    if (room?.mode !== before?.mode) this.#notes = [];
    if (room?.code !== before?.code || room?.phase !== before?.phase) {
      this.#dialog = this.death = null;
      this.play.leave();
      [this.records, this.ownRecord] = [[], null];
      if (room?.phase === "results") this.send("get-records");
      scrollTo(0, 0);
    }
    const isDecided = before?.phase === "playing" && room?.results.some(([place]) => place > 1);
    const isOver = ({ event }) => event?.phase === "finished";
    if (isDecided || (isOver(place) && this.place?.event && !isOver(this.place))) celebrate();
    const { gathering, paused } = place.host;
    const gathered = gathering !== this.place?.host.gathering && gathering;
    this.place = place;
    useNames(place);
    this.play.frozen = Boolean(paused);
    if (gathered && this.#atHome) this.invited = this.codeField.value = gathered;
    this.connection.patient = Boolean(place.entrant);
    lasting.set("entrant-at", place.entrant ? Date.now() : 0);
    keepAwake(!this.#atHome);
    this.play.seated = Boolean(place.seat);
    this.play.hasBye = hasBye(place.event, place.entrant);
    this.play.endless = room?.endless;
    // A room's link, or a seat that was given up while the phone slept, leads straight in.
    const code = this.invited || (this.#atHome && this.#lost);
    if (code && this.nameField.value) this.go("join-room", { code }, false);
    if (!this.#atHome) {
      // The name as it was typed, and not with a number that tells it from a namesake's.
      notePlayer(
        this.connection.token,
        this.#joinedAs ?? nameOf(this.connection.token) ?? place.name,
      );
      this.needsPassword = false;
      showAddress("/");
    }
    this.invited = this.#lost = null;
    if (this.#atHome) this.send("list-rooms");
    this.render();
  }
}

start(async () => new App(await findToken()));
