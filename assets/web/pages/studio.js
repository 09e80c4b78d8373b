// The Studio's page. Its game is the players' own page, in a frame, and that frame's session is
// the pupil's: the join password and removals reach the Studio through it.
import { Tab } from "../sandbox/tab.js";
import { OFFLINE, Refusal, request, studioState } from "../studio/api.js";
import { Draft } from "../studio/draft.js";
import { loadEditor } from "../studio/editor.js";
import { projectsPage, signInPage, waitingPage } from "../studio/home.js";
import { Workbench } from "../studio/workbench.js";
import { el, fill, kept, notify } from "../ui/dom.js";
import { showNews } from "../ui/news.js";
import { perTab } from "../ui/storage.js";
import { say, start } from "../ui/text.js";

const [ASK_MS, LOOK_MS, NOTICE_SECONDS] = [2000, 300, 8];
const PASSWORD_MS = 500; // for the socket to bring a password to the server
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const field = (options) =>
  kept(el("input", { autocomplete: "off", spellcheck: false, maxLength: 200, ...options }));

class Studio {
  author = null;
  projects = [];
  bench = null;
  needsPassword = false;
  fields = {
    name: field({ id: "name", required: true }),
    code: field({ id: "personal-code", required: true, autocapitalize: "characters" }),
    password: field({ id: "password", autocapitalize: "none" }),
  };
  tab = new Tab(
    () => this.player.connection.token,
    (kind, value) => this.#hear(kind, value),
  );
  #frame = document.getElementById("player");
  #state = null;
  #editor = null; // a promise of its code
  #isReady = false;
  #drafts = new Map(); // by project
  #opening = false;
  #seen = null; // the last place that the players' page was told of

  constructor() {
    this.#frame.src = `/${location.search}`;
    addEventListener(
      "beforeunload",
      (event) => (this.unsaved.length || this.bench?.isDrawing) && event.preventDefault(),
    );
    const listen = (target) => target.addEventListener("keydown", (event) => this.#press(event));
    listen(window);
    this.#frame.onload = () => listen(this.#frame.contentWindow);
    setInterval(() => this.#look(), LOOK_MS);
    this.#begin();
  }

  /** Those of closed projects keep trying to save, as that of the open one does. */
  get unsaved() {
    return [...this.#drafts.values()].filter((draft) => !draft.isSaved);
  }

  /** The players' page, once it has started. */
  get player() {
    return this.#frame.contentWindow.app ?? {};
  }

  /** A server that has restarted has forgotten who this is, so it is told again. */
  async request(method, path, body) {
    const ask = (...asked) => request(this.player.connection.token, ...asked);
    try {
      return await ask(method, path, body);
    } catch (refusal) {
      this.needsPassword = refusal.reason === "ERR_PASSWORD_NEEDED";
      if (refusal.reason !== "ERR_SIGN_IN" || !this.author) throw refusal;
      await ask("POST", "sign-in", { text: this.author.code });
      return ask(method, path, body);
    }
  }

  /** Does what a press asks for, and says why if it cannot. */
  async attempt(action) {
    try {
      notify("");
      await action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notify(error.message, NOTICE_SECONDS);
    }
    this.render();
  }

  signIn(path, text) {
    return this.attempt(async () => {
      if (this.needsPassword) {
        this.player.connection.givePassword(this.fields.password.value);
        await pause(PASSWORD_MS);
      }
      const author = await this.request("POST", path, { text });
      perTab.set("personal-code", author.code); // Not for good, since laptops are shared.
      [this.author, this.needsPassword] = [author, false];
      this.tab.connect();
      const project = perTab.get("project");
      await this.listProjects();
      if (this.projects.some(({ id }) => id === project)) await this.openProject(project);
    });
  }

  signOut() {
    this.player.connection.close();
    for (const key of ["personal-code", "project", "token"]) perTab.set(key, "");
    location.reload();
  }

  async listProjects() {
    this.projects = await this.request("GET", "projects");
  }

  async openProject(id) {
    if (this.bench || this.#opening) return;
    this.#opening = true;
    try {
      const [draft, cm] = await Promise.all([this.#draftOf(id), this.#loadEditor()]);
      perTab.set("project", id);
      document.getElementById("bench").hidden = false;
      this.bench = new Workbench(this, draft, cm);
    } finally {
      this.#opening = false;
    }
  }

  async closeProject() {
    const { bench } = this;
    if (!bench) return;
    this.bench = null;
    perTab.set("project", "");
    this.tab.send("stop");
    this.render();
    bench.close();
    await bench.draft.save();
    await this.attempt(() => this.listProjects());
  }

  render() {
    document.getElementById("bench").hidden = !this.bench;
    fill(document.getElementById("page"), !this.bench && this.#page());
    this.bench?.render();
  }

  async #draftOf(id) {
    if (this.#drafts.get(id)?.isSaved !== false) {
      const opened = await this.request("GET", `projects/${id}`);
      this.#drafts.set(
        id,
        new Draft(
          opened,
          (...asked) => this.request(...asked),
          () => this.render(),
        ),
      );
    }
    return this.#drafts.get(id);
  }

  #page() {
    if (this.#isReady) return this.author ? projectsPage(this) : signInPage(this);
    if (!this.#state) return waitingPage(say("web.connecting"));
    return waitingPage(say(this.#state.open ? "studio.preparing" : "ERR_STUDIO_CLOSED"));
  }

  async #begin() {
    while (!((this.#state = await studioState())?.open && this.#state.files)) {
      this.render();
      await pause(ASK_MS);
    }
    this.tab.warmUp(this.#state.files);
    this.#loadEditor().catch(() => {});
    while (!this.player.place) await pause(50);
    // This finds out whether a password is needed.
    await this.request("GET", "projects").catch(() => {});
    if (perTab.get("personal-code")) await this.signIn("sign-in", perTab.get("personal-code"));
    this.#isReady = true;
    this.render();
  }

  #loadEditor() {
    return (this.#editor ??= loadEditor(this.#state.files).catch(() => {
      this.#editor = null;
      throw new Refusal({ reasonKey: OFFLINE });
    }));
  }

  #hear(kind, value) {
    if (kind === "error") notify(new Refusal(value).message, NOTICE_SECONDS);
    if (kind === "offline") this.#reconnect();
    this.bench?.hear(kind, value);
  }

  async #reconnect() {
    const path = this.bench ? `projects/${this.bench.draft.project.id}/versions` : "projects";
    await this.request("GET", path).catch(() => {}); // which signs in again
    if (!this.bench)
      this.listProjects().then(
        () => this.render(),
        () => {},
      );
    this.tab.connect();
  }

  #press(event) {
    if (!(this.bench && (event.ctrlKey || event.metaKey) && ["Enter", "s"].includes(event.key)))
      return;
    event.preventDefault();
    this.bench.run();
  }

  /** Follows what the players' page has been told. */
  #look() {
    const { place } = this.player;
    if (place === this.#seen) return;
    this.#seen = place;
    showNews(place?.host);
    this.render();
  }
}

start(() => new Studio());
