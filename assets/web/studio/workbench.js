// The screen of one project: its code, its game, and the panes beside them.
import { STUDIO } from "../net/constants.js";
import { button, el, fill, kept, meaning, notify } from "../ui/dom.js";
import { lasting } from "../ui/storage.js";
import { say } from "../ui/text.js";
import { download } from "../ui/transfer.js";
import { OFFLINE } from "./api.js";
import { conflictDialog, inviteDialog, versionsPane } from "./dialogs.js";
import { Editor } from "./editor.js";
import { PAGES, showManual } from "./manual.js";
import { mediaPane } from "./media.js";
import { Output, haltNote } from "./output.js";

const PANES = { media: mediaPane, versions: versionsPane };
const byId = (id) => document.getElementById(id);

export class Workbench {
  versions = [];
  isDrawing = false;
  #app;
  #output;
  #title = kept(el("input", { maxLength: STUDIO.LONGEST_TITLE }));
  #pane = lasting.get("pane") ?? "lessons";
  #dialog = null;
  #wantsToRun = true; // as soon as the socket is there
  #runs = 0; // that have had no answer yet
  #wantsToInvite = false;
  #works = false; // the last run did
  #ranWith = null; // the content of the last run
  #focused = null; // what had the keyboard then
  #listed = 0; // the revision up to which `versions` is known

  constructor(app, draft, cm) {
    this.#app = app;
    this.request = (...asked) => app.request(...asked);
    this.attempt = (action) => app.attempt(action);
    this.draft = draft;
    const edited = (name, text) =>
      this.draft.change({ texts: { ...this.draft.content.texts, [name]: text } });
    this.editor = new Editor(cm, byId("editor"), edited, () =>
      Object.keys(this.draft.content.media),
    );
    this.#output = new Output(byId("output"), ({ file, line }) => this.editor.show(file, line));
    this.#title.oninput = () => this.draft.change({ title: this.#title.value });
    this.#follow();
    this.#showPane(this.#pane, false);
    this.#sendRun();
  }

  get player() {
    return this.#app.player;
  }

  run() {
    this.#wantsToRun = true;
    this.draft.save(true);
    this.#sendRun();
    if (this.#wantsToRun) notify(say(OFFLINE), 4);
    this.render();
  }

  /** What the tab's socket and its worker have to say. */
  hear(kind, value) {
    if (kind === "ready") [this.#runs, this.#works] = [0, false];
    if (kind === "ready") this.#sendRun();
    if (kind === "print") return this.#output.print(value);
    if (kind === "note") return this.#note(value);
    if (kind === "halt") this.#note(haltNote(value));
    if (kind === "ran") this.#ran(value.works);
    this.render();
  }

  open(dialog) {
    [this.#dialog, this.isDrawing] = [dialog, false];
    this.render();
  }

  focusGame() {
    byId("player").contentWindow.focus();
  }

  removeFile(name) {
    const without = (files) =>
      Object.fromEntries(Object.entries(files).filter(([each]) => each !== name));
    this.attempt(async () => {
      await this.draft.keepVersion();
      const { texts, media } = this.draft.content; // with whatever has been typed meanwhile
      this.draft.change({ texts: without(texts), media: without(media) });
      this.#follow();
    });
  }

  /** For an action that may put other code in the editor. */
  replacing(action) {
    return this.attempt(async () => {
      await action();
      this.#follow();
      this.open(null);
    });
  }

  close() {
    this.editor.close();
    fill(byId("dialog"));
  }

  render() {
    if (this.#pane === "versions" && this.#listed !== this.draft.revision) this.#listVersions();
    byId("bench").classList.toggle("sideless", !this.#pane);
    byId("manual").hidden = !(this.#pane in PAGES);
    fill(byId("bar"), this.#bar());
    fill(byId("files"), this.#fileTabs());
    fill(byId("panes"), this.#paneTabs());
    fill(byId("pane"), PANES[this.#pane]?.(this));
    fill(byId("cover"), this.#cover());
    fill(byId("dialog"), (this.draft.hasConflict ? conflictDialog : this.#dialog)?.(this));
  }

  #follow() {
    this.editor.follow(this.draft.content.texts);
    this.#title.value = this.draft.content.title;
  }

  #sendRun() {
    const { project, content } = this.draft;
    if (!(this.#wantsToRun && this.#app.tab.send("run", { project: project.id, content }))) return;
    [this.#wantsToRun, this.#runs] = [false, this.#runs + 1];
    this.#output.clear();
    Object.keys(content.texts).forEach((name) => this.editor.mark(name));
    this.#focused = document.activeElement;
    this.#ranWith = content;
  }

  #ran(works) {
    [this.#runs, this.#works] = [Math.max(0, this.#runs - 1), works];
    // Someone who has gone on typing keeps the keyboard.
    const isWaiting =
      this.#focused === document.activeElement && this.#ranWith === this.draft.content;
    if (works && isWaiting) this.focusGame();
    if (works && this.#wantsToInvite) this.#invite();
    this.#wantsToInvite = false;
  }

  #note(text) {
    const isFirst = !byId("output").querySelector(".note");
    const note = this.#output.note(text);
    if (!note?.file) return;
    this.editor.mark(note.file, note);
    if (isFirst && this.#ranWith === this.draft.content) this.editor.show(note.file, note.line);
  }

  #invite() {
    this.#app.tab.send("invite");
    if (!this.player.place?.host.noNewRooms) this.open(inviteDialog);
  }

  async #handIn() {
    if (!confirm(say("studio.hand_in_sure"))) return;
    if (!(await this.draft.save(true))) throw this.draft.problem;
    const path = `projects/${this.draft.project.id}/handed-in`;
    this.draft.project = await this.request("PUT", path, this.draft.revision);
  }

  /** The server makes the zip file. What it has not got can still be taken away, as it is. */
  async #download() {
    if (!(await this.draft.save()))
      return Object.entries(this.draft.content.texts).forEach(([name, text]) =>
        download(name, new Blob([text])),
      );
    const zip = await this.request("GET", `projects/${this.draft.project.id}/zip`);
    download(`${this.draft.content.title || "game"}.zip`, zip);
  }

  #bar() {
    const { draft } = this;
    const isHandedIn = draft.isSaved && draft.project.handedIn === draft.revision;
    const saved = say(isHandedIn ? "studio.handed_in" : "studio.saved");
    const trouble =
      draft.problem && !draft.isSaved && say("studio.not_saved", { cause: draft.problem.message });
    const invite = () => {
      const isCurrent =
        this.#works && !this.#runs && this.#ranWith === draft.content && this.player.place?.room;
      if (isCurrent) return this.#invite();
      this.#wantsToInvite = true;
      this.run();
    };
    return [
      button(say("studio.back"), () => this.#app.closeProject()),
      Object.assign(this.#title, { ariaLabel: say("studio.title") }),
      el(
        `p.status.${trouble ? "trouble" : ""}`,
        { role: "status" },
        trouble || (draft.isSaved ? saved : say("studio.saving")),
      ),
      !this.#pane && button(say("studio.lessons"), () => this.#showPane("lessons")),
      button(say("studio.download"), () => this.attempt(() => this.#download())),
      button(say("studio.hand_in"), () => this.attempt(() => this.#handIn())),
      button(say("studio.invite"), invite),
      Object.assign(
        button(say("studio.run"), () => this.run(), "primary.run"),
        { title: "Ctrl+Enter" },
      ),
    ];
  }

  #fileTabs() {
    const { editor } = this;
    const names = Object.keys(this.draft.content.texts);
    const show = (name) => () => (editor.show(name), this.render());
    const tool = (label, key, action) =>
      Object.assign(button(label, action, "tab"), {
        ariaLabel: say(key, { name: editor.file }),
        title: say(key, { name: editor.file }),
      });
    const remove = () =>
      confirm(say("studio.delete_sure", { name: editor.file })) && this.removeFile(editor.file);
    return [
      names.map((name) => button(name, show(name), `tab.${name === editor.file ? "chosen" : ""}`)),
      tool("+", "studio.new_file", () => this.#addFile()),
      names.length > 1 && tool("×", "studio.delete", remove),
      el("span.spacer"),
      tool("↶", "studio.undo", () => editor.command("undo")),
      tool("↷", "studio.redo", () => editor.command("redo")),
      button(say("studio.search"), () => editor.command("openSearchPanel"), "tab"),
    ];
  }

  #addFile() {
    const { texts } = this.draft.content;
    const name = prompt(say("studio.file_name"), "level.txt")?.trim();
    if (!name) return;
    const endings = STUDIO.TEXT_SUFFIXES;
    const isPlain = /^\w[\w-]*\.\w+$/.test(name) && name.length <= STUDIO.LONGEST_FILE_NAME;
    if (!(isPlain && endings.some((ending) => name.endsWith(ending))))
      return notify(
        say("ERR_FILE_NAME", { name, most: STUDIO.LONGEST_FILE_NAME, endings: endings.join(", ") }),
        8,
      );
    const old = Object.keys(texts).find((each) => each.toLowerCase() === name.toLowerCase());
    if (!old) this.draft.change({ texts: { ...texts, [name]: "" } });
    this.#follow();
    this.editor.show(old ?? name);
    this.render();
  }

  #paneTabs() {
    const tab = (name) =>
      button(
        say(`studio.${name}`),
        () => this.#showPane(name),
        `tab.${name === this.#pane ? "chosen" : ""}`,
      );
    const hide = Object.assign(
      button("×", () => this.#showPane(""), "tab"),
      { ariaLabel: say("rank.close") },
    );
    return [
      ...Object.keys({ ...PAGES, ...PANES }).map(tab),
      el("span.spacer"),
      meaning(hide, "hide"),
    ];
  }

  #showPane(name, fromTheStart = name === this.#pane) {
    if (name in PAGES) showManual(name, fromTheStart);
    lasting.set("pane", (this.#pane = name));
    this.render();
  }

  async #listVersions() {
    this.#listed = this.draft.revision;
    const path = `projects/${this.draft.project.id}/versions`;
    this.versions = await this.request("GET", path).catch(() => this.versions);
    this.#app.render();
  }

  #cover() {
    const { room, event } = this.player.place ?? {};
    if (this.#runs && this.#app.tab.isStarting) return say("studio.starting");
    return (
      !(room || event) &&
      say(this.#runs || this.#wantsToRun ? "studio.starting" : "studio.press_run")
    );
  }
}
