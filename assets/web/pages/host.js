// The host's console: its login, what the server has said, and the tabs that show it.
import { Connection } from "../net/connection.js";
import { checkUpCard } from "../console/check_up.js";
import { eventTab } from "../console/event.js";
import { RecordsTab } from "../console/records.js";
import { roomsTab } from "../console/rooms.js";
import { settingsTab } from "../console/settings.js";
import { StudioTab } from "../console/studio.js";
import { isStillThere } from "../console/watching.js";
import { button, el, fill, form, kept, meaning, notify } from "../ui/dom.js";
import { FOLLOW_MS, Follower } from "../net/follower.js";
import { fitNames } from "../ui/names.js";
import { lasting, perTab, takeSecret } from "../ui/storage.js";
import { download } from "../ui/transfer.js";
import { languagePicker, say, start, useModTexts } from "../ui/text.js";

const [NOTICE_SECONDS, MOST_PROBLEMS] = [8, 300];
const TABS = {
  event: eventTab,
  rooms: roomsTab,
  records: (app) => app.records.show(app),
  studio: (app) => app.studio.show(),
  settings: settingsTab,
};

class Console {
  site = "";
  place = null;
  overview = null;
  games = [];
  events = [];
  past = [];
  gathered = null; // the report of the last Gather
  records = new RecordsTab();
  studio = new StudioTab(this);
  freeCode = "";
  planner = null;
  monitor = null; // of the room that the host is watching
  #tab = "event";
  #creating = null; // the code of the event that has been asked for
  #modProblems = new Set();
  #fields = new Map();
  #handedPassword;
  #isCheckingUp = true; // until a first player has come

  constructor() {
    // Whatever opened this page for the host has put a pass and the password in its address.
    const [, pass, password] = takeSecret().match(/^(?:(\w+\.\w{64}) )?(.*)/);
    if (pass) lasting.set("host-pass", pass);
    this.#handedPassword = password;
    const keep = (token) => perTab.set("host-token", token);
    this.connection = new Connection(
      (command, data) => this.#hear(command, data),
      perTab.get("host-token"),
      keep,
    );
    this.follower = new Follower(this.connection);
    setInterval(() => this.#ask(), FOLLOW_MS);
  }

  send(command, data) {
    notify(this.connection.online ? "" : say("host.not_sent"));
    this.connection.send(command, data);
  }

  create(plan) {
    this.#creating = plan.code;
    this.send("create-event", { plan });
  }

  /** The same field each time, with whatever has been typed in it. */
  field(id, options = {}, tag = "input") {
    if (!this.#fields.has(id)) this.#fields.set(id, kept(el(tag, { id, ...options })));
    return this.#fields.get(id);
  }

  /** A button for a command, which asks `question` first if there is one. */
  does(label, command, { data, enabled = true, kind = "", question, ariaLabel = null } = {}) {
    const press = () => (!question || confirm(question)) && this.send(command, data);
    const node = meaning(button(label, press, kind), JSON.stringify([label, command, data]));
    return Object.assign(node, { disabled: !enabled, ariaLabel });
  }

  renameButton(command, { name, ...target }) {
    const rename = () => {
      const nickname = prompt(say("host.rename", { name }), name);
      if (nickname !== null)
        this.send(command, { ...target, nickname: nickname.slice(0, 200), fixed: true });
    };
    return Object.assign(button("✎", rename, "small"), { ariaLabel: say("host.rename", { name }) });
  }

  openTab(name) {
    this.#tab = name;
    if (name === "records") this.records.ask(this);
    if (name === "studio") this.studio.ask(true);
    this.watch(null);
  }

  noteProblem(text) {
    if (this.#modProblems.size < MOST_PROBLEMS) this.#modProblems.add(text);
    this.render();
  }

  watch(monitor) {
    this.monitor?.close();
    this.monitor = monitor;
    this.render();
  }

  render() {
    const content = this.place?.admin
      ? this.overview && [
          this.#header(),
          this.#problemList(),
          this.#checkUp(),
          TABS[this.#tab](this),
        ]
      : this.place && this.#login();
    fill(document.getElementById("page"), content);
    fitNames(document);
  }

  #checkUp() {
    const hide = () => {
      this.#isCheckingUp = false;
      this.render();
    };
    // One player may be the host's own game, which says nothing of the network.
    const { players, reach } = this.overview;
    const playing = players.filter(({ where, away }) => where && !away);
    this.#isCheckingUp &&= playing.length < (reach.roundTrip === null ? 2 : 1);
    return this.#isCheckingUp && this.#tab === "event" && checkUpCard(this, hide);
  }

  #ask() {
    if (!this.place?.event) this.follower.ask();
    if (this.place?.admin) this.connection.send("get-overview");
    if (this.place?.admin) this.connection.send("list-events"); // another console may change them
    if (this.place?.admin) this.studio.ask(this.#tab === "studio");
  }

  #hear(command, data) {
    this.follower.hear(command, data);
    switch (command) {
      case "offline":
        return notify(say("net.reconnecting"));
      case "welcome":
        [this.site, this.events, this.#creating] = [data.site, [], null];
        if (this.#handedPassword) this.send("set-admin", { password: this.#handedPassword });
        this.#handedPassword = "";
        return notify("");
      case "games":
        this.games = [...data.games, ...data.eventGames];
        return useModTexts(data.translations);
      case "events":
        [this.events, this.past, this.freeCode] = [data.events, data.past, data.freeCode];
        break;
      case "gathered":
        this.gathered = data;
        break;
      case "found-records":
        this.records.found = data;
        break;
      case "overview":
        this.overview = data;
        lasting.set("host-pass", data.hostPass);
        if (this.#tab === "records") this.records.ask(this);
        if (this.monitor && !isStillThere(this.monitor, data.rooms, this.place.event))
          return this.watch(null);
        break;
      case "place":
        this.place = data;
        if (data.event?.plan.code === this.#creating) this.planner = this.#creating = null;
        if (!data.event || !this.overview) this.#ask();
        if (data.admin && !this.events.length) this.connection.send("list-events");
        break;
      case "mod-problem":
        return this.noteProblem(data.text);
      case "results":
        return download(`${data.code}.csv`, new Blob([data.csv], { type: "text/csv" }));
      case "error":
        if (data.reasonKey === "ERR_CODE_NEEDED") return; // it has asked before the login
        this.#creating = null;
        return notify(this.#explain(data), NOTICE_SECONDS);
    }
    this.render();
  }

  #explain({ reasonKey, details }) {
    if (reasonKey !== "ERR_PERMISSION_DENY") return say(reasonKey, details);
    return say(details.wait ? "host.wait" : "host.wrong", details);
  }

  #login() {
    const options = { type: "password", autocomplete: "current-password", maxLength: 200 };
    const password = this.field("password", options);
    const submit = () => {
      this.send("set-admin", { password: password.value });
      password.value = "";
    };
    return form(
      "card.narrow",
      submit,
      el("h1", say("host.title")),
      el("label", say("host.password"), password),
      el("button.primary", say("host.enter")),
      el("p.quiet", say("host.where")),
    );
  }

  #header() {
    const news = this.place.host;
    const tab = (name) =>
      button(
        say(`tab.${name}`),
        () => this.openTab(name),
        `tab.${name === this.#tab ? "chosen" : ""}`,
      );
    const text = this.field("announcement", { maxLength: 200 });
    text.ariaLabel = text.placeholder = say("host.announcement");
    const announce = () => {
      if (text.value.trim()) this.send("set-controls", { announcement: text.value });
      text.value = "";
    };
    const isStopped = Boolean(news.paused && !news.resuming);
    return el(
      "header.wide.stack",
      el(
        "nav.row.tools",
        Object.keys(TABS).map(tab),
        el("span.grow"),
        el(
          "a",
          { href: `/screen#${this.overview.hostPass}`, target: "_blank" },
          say("host.screen"),
        ),
        languagePicker(() => this.render()),
      ),
      form(
        "row.tools",
        announce,
        this.does(say(isStopped ? "host.resume" : "host.pause"), "set-controls", {
          data: { paused: !isStopped },
          kind: isStopped ? "alarm" : "",
        }),
        news.projector &&
          this.does(say("host.back_to_event", { code: news.projector }), "set-controls", {
            data: { projector: "" },
            kind: "alarm",
          }),
        text,
        el("button", say("host.announce")),
      ),
      news.announcement &&
        el(
          "div.row.tools",
          el("bdi.announced", news.announcement),
          this.does(say("host.take_down"), "set-controls", {
            data: { announcement: "" },
            kind: "small",
          }),
        ),
    );
  }

  #problemList() {
    const dismiss = () => {
      this.#modProblems.clear();
      this.render();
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
}

start(() => new Console());
