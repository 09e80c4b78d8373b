// The console's tab for the Studio. The approved games run in this page, whichever tab it shows.
import { CUP, PLAN } from "../net/constants.js";
import { Tab } from "../sandbox/tab.js";
import { Refusal, request, studioState } from "../studio/api.js";
import { haltNote, readNote } from "../studio/output.js";
import { button, el, meaning, notify, rowButton } from "../ui/dom.js";
import { withPassword } from "../ui/news.js";
import { say, timeText } from "../ui/text.js";
import { download } from "../ui/transfer.js";

const NOTICE_SECONDS = 8;

export class StudioTab {
  #app;
  #tab;
  #class = null; // as the server last listed it
  #reading = null; // a project, a revision of it, and its content
  #readRevisions = new Map(); // the last that the host has read, by project
  #approving = null; // a project's id
  #showsCodes = false; // The console may be on the projector.
  #isAsking = false;

  constructor(app) {
    this.#app = app;
    this.#tab = new Tab(
      () => app.connection.token,
      (kind, value) => this.#hear(kind, value),
      true,
    );
  }

  /** Unless it is on show, it asks only until it knows whether there is a game to run. */
  async ask(isShown) {
    const wantsATab = this.#class?.projects.some(({ handedIn }) => handedIn);
    if (this.#isAsking || (!isShown && this.#class && (this.#tab.online || !wantsATab))) return;
    this.#isAsking = true;
    this.#class = await this.#request("GET", "host/class").catch(() => this.#class);
    if (!this.#tab.online && this.#class?.projects.some(({ handedIn }) => handedIn)) {
      const { files } = (await studioState()) ?? {};
      if (files) this.#tab.warmUp(files);
      if (files) this.#tab.connect();
    }
    this.#isAsking = false;
    if (isShown) this.#app.render();
  }

  show() {
    if (!this.#class) return null;
    const { authors } = this.#class;
    const codes = () => {
      this.#showsCodes = !this.#showsCodes;
      this.#app.render();
    };
    const downloadAll = async () => download("studio.zip", await this.#request("GET", "host/zip"));
    return [
      el(
        "div.stack",
        this.#switchCard(),
        el(
          "section.card.authors",
          el("h2", say("studio.authors", { count: authors.length })),
          authors.length > 0 &&
            el(
              "div.row.tools",
              button(
                say(this.#showsCodes ? "studio.hide_codes" : "studio.show_codes"),
                codes,
                "small",
              ),
              this.#does(say("studio.download_all"), downloadAll, "small"),
            ),
          authors.map((author) => this.#authorRows(author)),
        ),
      ),
      el("div.stack", this.#showcaseCard(), this.#reading && this.#codeCard()),
    ];
  }

  #request(...asked) {
    return request(this.#app.connection.token, ...asked);
  }

  #hear(kind, value) {
    if (kind !== "note" && kind !== "halt") return;
    const note = readNote(kind === "halt" ? haltNote(value) : value);
    this.#app.noteProblem(
      `${note.file ? say("studio.place", note) : say("studio.name")} ${note.text}`,
    );
  }

  async #attempt(action) {
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notify(error.message, NOTICE_SECONDS);
    }
    this.#approving = null;
    await this.ask(true);
  }

  #does(label, action, kind = "", means = label) {
    return meaning(
      button(label, () => this.#attempt(action), kind),
      means,
    );
  }

  #switchCard() {
    const { open, progress } = this.#class;
    const { place, site } = this.#app;
    const setOpen = (wanted) => () => this.#request("PUT", "host/open", wanted);
    const link = `${place.host.site ?? site}/studio`;
    const isPreparing = open && progress && !progress.reasonKey;
    return el(
      "section.card",
      el("h1", say("studio.name")),
      !open && el("p", say("studio.about")),
      isPreparing && [
        el("p", say("studio.fetching")),
        el("progress", { max: progress.of || 1, value: progress.done }),
      ],
      progress?.reasonKey && [
        el("div.problems", el("p", say(progress.reasonKey, progress.details))),
        this.#does(say("studio.try_again"), setOpen(true)),
      ],
      open &&
        !progress && [
          el("p.quiet", say("studio.send_pupils")),
          el(
            "a.headline",
            { href: withPassword(link, place.host), target: "_blank" },
            link.replace(/^\w+:\/\//, ""),
          ),
        ],
      this.#does(say(open ? "studio.close" : "studio.open"), setOpen(!open), open ? "" : "primary"),
    );
  }

  #authorRows({ id, name, code }) {
    const { projects, atWork } = this.#class;
    const remove = () =>
      confirm(say("studio.delete_author_sure", { name })) &&
      this.#attempt(() => this.#request("DELETE", `host/authors/${id}`));
    const project = (each) =>
      this.#does(
        `${atWork[id] === each.id ? "✎ " : ""}${each.title || say("starter.empty")}`,
        () => this.#read(each, each.revision),
        "small",
        each.id,
      );
    const own = projects
      .filter(({ author }) => author === id)
      .sort((a, b) => a.id.localeCompare(b.id));
    return el(
      "div.stack.author",
      el(
        "ul.people",
        el(
          "li",
          el("bdi.name", name),
          id in atWork && el("span.tag", say("studio.here")),
          this.#showsCodes && el("span.score", code),
          meaning(rowButton("×", remove, say("studio.delete", { name })), id),
        ),
      ),
      own.length > 0 && el("div.row.tools", own.map(project)),
    );
  }

  async #read(project, revision) {
    const path = `projects/${project.id}${revision === project.handedIn ? `/versions/${revision}` : ""}`;
    const read = await this.#request("GET", path);
    this.#reading = {
      ...read,
      revision: revision === project.handedIn ? revision : read.project.revision,
    };
    if (project.handedIn) this.#readRevisions.set(project.id, this.#reading.revision);
    this.#app.render();
    document.querySelector(".reading")?.scrollIntoView({ block: "nearest" });
  }

  #showcaseCard() {
    const handedIn = this.#class.projects
      .filter((each) => each.handedIn)
      .sort((a, b) => a.authorName.localeCompare(b.authorName) || a.id.localeCompare(b.id));
    const approved = handedIn.filter((each) => each.approved);
    const cup = () => {
      const rounds = approved
        .slice(0, PLAN.rounds.maxItems)
        .map(({ id }) => ({ mode: `studio_${id}`, groups: "auto" }));
      this.#app.create({
        ...this.#app.overview.cup,
        code: this.#app.freeCode,
        name: say("studio.cup_name"),
        format: CUP,
        rounds,
      });
      this.#app.openTab("event");
    };
    return el(
      "section.card.records",
      el("h2", say("studio.handed_in")),
      el(
        "ul.people",
        handedIn.map((each) => this.#handedInRow(each)),
      ),
      el("p.quiet", say(handedIn.length ? "studio.keep_open" : "studio.none_handed_in")),
      approved.length > 0 && button(say("studio.cup"), cup, "primary"),
    );
  }

  #handedInRow(project) {
    const { id, title, authorName, handedIn, approved } = project;
    const approve = (revision) => () => {
      this.#approving = id;
      this.#app.render();
      return this.#request("PUT", `host/projects/${id}/approved`, revision);
    };
    // What is approved must be what the host has read.
    const hasChanged = (this.#readRevisions.get(id) ?? handedIn) !== handedIn;
    const does = (key, action, kind = "small") =>
      this.#does(say(key), action, kind, `${key} ${id} ${handedIn}`);
    return el(
      "li",
      el("bdi.name", `${title} · ${authorName}`),
      approved && el("span.tag", say(approved === handedIn ? "studio.approved" : "studio.newer")),
      hasChanged && el("span.tag", say("studio.changed_since")),
      does("studio.read", () => this.#read(project, handedIn)),
      this.#approving === id
        ? el("span.quiet", say("studio.starting"))
        : [
            approved !== handedIn &&
              !hasChanged &&
              does("studio.approve", approve(handedIn), "small.primary"),
            approved && does("studio.withdraw", approve(0)),
          ],
    );
  }

  #codeCard() {
    const { project, content, revision } = this.#reading;
    const when =
      revision === project.handedIn ? say("studio.handed_in") : timeText(project.savedAt);
    const close = () => {
      this.#reading = null;
      this.#app.render();
    };
    const media = ([name, digest]) =>
      /\.(wav|mp3|ogg)$/i.test(name)
        ? el("a", { href: `/files/${digest}`, download: name }, name)
        : el("img", { src: `/files/${digest}`, alt: name, title: name, height: 64 });
    return el(
      "section.card.reading",
      el(
        "div.row.tools",
        el("h2.grow", el("bdi", `${content.title} · ${project.authorName}`), ` · ${when}`),
        button(say("rank.close"), close, "small"),
      ),
      el("div.row.tools", Object.entries(content.media).map(media)),
      Object.entries(content.texts).map(([name, text]) => [el("b", name), el("pre", text)]),
    );
  }
}
