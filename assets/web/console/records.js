// The console's tab for the all-time lists, in which the host can delete any record.
import { el, select } from "../ui/dom.js";
import { choiceName, modeName, say } from "../ui/text.js";

/** A board is "mode" or "mode/choice=name", and then "#digest" if it has other rules. */
function boardTitle(board) {
  const [, mode, choice, name, rules] =
    /^([^/#]*)(?:\/([^=]*)=(.*?))?(?:#(\w{8}))?$/.exec(board) ?? [];
  const parts = [modeName(mode ?? board), choice && choiceName(choice, name)];
  return [...parts, rules && say("host.other_rules", { rules })].filter(Boolean).join(" · ");
}

export class RecordsTab {
  found = null;
  #board = "";

  ask(app) {
    app.connection.send("find-records", { name: this.#search(app).value, board: this.#board });
  }

  show(app) {
    const { boards = [], records = [], unlisted = 0 } = this.found ?? {};
    const pick = (board) => {
      this.#board = board;
      this.ask(app);
    };
    const options = [
      ["", say("host.all_lists")],
      ...boards.map((each) => [each, boardTitle(each)]),
    ];
    const row = ({ board, owner, name, score, hidden }) =>
      el(
        `li.${hidden ? "faded" : ""}`,
        el("bdi.name", name),
        hidden && el("span.tag", say("host.hidden")),
        el("span.quiet", boardTitle(board)),
        el("span.score", score),
        app.does(say("host.delete"), "delete-record", {
          data: { board, owner },
          kind: "small.danger",
          ariaLabel: say("host.delete_record", { name }),
          question: say("host.delete_record_sure", { name, score, list: boardTitle(board) }),
        }),
      );
    return [
      el(
        "div.row.tools.wide",
        this.#search(app),
        Object.assign(select(options, this.#board, pick), { ariaLabel: say("host.list") }),
      ),
      el(
        "section.card.wide.records",
        el("ul.people", records.map(row)),
        this.found && !records.length && el("p.quiet", say("rank.empty")),
        unlisted > 0 && el("p.quiet", say("host.more_records", { count: unlisted })),
      ),
    ];
  }

  #search(app) {
    const options = { type: "search", maxLength: 200, oninput: () => this.ask(app) };
    const field = app.field("record-search", options);
    field.ariaLabel = field.placeholder = say("host.search_name");
    return field;
  }
}
