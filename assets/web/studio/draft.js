// The project that is open, and its saving. Until the host has an edit, this browser keeps it too.
import { lasting } from "../ui/storage.js";

const [QUIET_MS, LONGEST_WAIT_MS, RETRY_MS] = [700, 3000, 2000];

const PAST_A_LIMIT = ["ERR_TOO_MUCH_TEXT", "ERR_TOO_MANY_FILES", "ERR_TOO_LARGE"];

export class Draft {
  problem = null; // the Refusal of the last save
  #request;
  #changed;
  #writer = Math.random().toString(36).slice(2);
  #edit = 0;
  #base;
  #saved;
  #timer = null;
  #dirtySince = null;
  #saving = Promise.resolve();

  constructor({ project, content }, request, changed) {
    [this.project, this.content, this.#saved] = [project, content, content];
    [this.#base, this.#request, this.#changed] = [project.revision, request, changed];
    const [writer, left] = Object.entries(this.#unsaved())[0] ?? [];
    if (left) {
      this.#base = left.base;
      this.#keepLocally(writer, undefined);
      this.change(left.content);
    }
  }

  get isSaved() {
    return this.content === this.#saved;
  }

  get hasConflict() {
    return this.problem?.reason === "ERR_CHANGED_ELSEWHERE";
  }

  get revision() {
    return this.#base;
  }

  change(fields) {
    this.content = { ...this.content, ...fields };
    this.#keepLocally(this.#writer, { base: this.#base, content: this.content });
    this.#dirtySince ??= Date.now();
    this.#saveAfter(Math.min(QUIET_MS, this.#dirtySince + LONGEST_WAIT_MS - Date.now()));
    this.#changed();
  }

  /** With `keep`, it stays as a version of its own. Gives whether all is saved. */
  save(keep = false) {
    clearTimeout(this.#timer);
    this.#dirtySince = null;
    return (this.#saving = this.#saving.then(() => this.#send(keep)));
  }

  /** Before something is taken out. Throws if that would lose it, unless it could never be saved. */
  async keepVersion() {
    if (!(await this.save(true)) && !PAST_A_LIMIT.includes(this.problem.reason)) throw this.problem;
  }

  async replaceWith(content) {
    await this.keepVersion();
    this.change(content);
    await this.save(true);
  }

  /** After a conflict. Both stay among the versions, whichever is taken. */
  async settle(takeTheirs) {
    const theirs = await this.#request("GET", `projects/${this.project.id}`);
    [this.#base, this.problem] = [theirs.project.revision, null];
    await (takeTheirs ? this.replaceWith(theirs.content) : this.save(true));
  }

  async #send(keep) {
    if (this.hasConflict || (this.isSaved && !keep)) return this.isSaved;
    const { content } = this;
    const save = { content, base: this.#base, writer: this.#writer, edit: ++this.#edit, keep };
    try {
      this.#base = await this.#request("PUT", `projects/${this.project.id}`, save);
      [this.#saved, this.problem] = [content, null];
      const left = this.isSaved ? undefined : { base: this.#base, content: this.content };
      this.#keepLocally(this.#writer, left);
    } catch (refusal) {
      this.problem = refusal;
      if (!this.hasConflict) this.#saveAfter(RETRY_MS);
    }
    this.#changed();
    return !this.problem;
  }

  #saveAfter(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), ms);
  }

  /** By the tab that has made them. */
  #unsaved() {
    return JSON.parse(lasting.get(`unsaved.${this.project.id}`) || "{}");
  }

  #keepLocally(writer, edits) {
    const all = { ...this.#unsaved(), [writer]: edits };
    lasting.set(`unsaved.${this.project.id}`, JSON.stringify(all));
  }
}
