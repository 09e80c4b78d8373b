// The code editor, which is CodeMirror. Each file keeps its own undo history and its notes.
import { el } from "../ui/dom.js";
import { completer } from "./completion.js";

const MODULES = ["autocomplete", "commands", "lang-python", "language", "search", "state", "view"];
const COLOURS = {
  keyword: "#ff8ad8",
  string: "#9be36f",
  number: "#ffb454",
  bool: "#ffb454",
  null: "#ffb454",
  comment: "#8792b8",
  className: "#f4e45c",
};
const FUNCTION_COLOUR = "#4cc9f0";

/** Gives CodeMirror's exports in one object, and the mod `api` beside them. */
export async function loadEditor(addresses) {
  const at = (name) => `/studio/files/${addresses[name]}`;
  const names = [...MODULES.map((name) => `codemirror-${name}.js`), "lezer-highlight.js"];
  const modules = await Promise.all(names.map((name) => import(at(name))));
  const api = await (await fetch(at("completions.json"))).json();
  return Object.assign({ api }, ...modules);
}

export class Editor {
  file = null;
  #cm;
  #view;
  #states = new Map(); // of the files that are not on show, by name
  #extensions;
  #forPython;
  #addNote;

  /** `edited(name, text)` is called at each change. `media()` lists the project's own files. */
  constructor(cm, parent, edited, media) {
    this.#cm = cm;
    this.#addNote = cm.StateEffect.define();
    const listener = ({ docChanged, state }) =>
      docChanged && edited(this.file, state.doc.toString());
    const keys = [cm.defaultKeymap, cm.searchKeymap, cm.historyKeymap];
    this.#extensions = [
      [cm.lineNumbers(), cm.history(), cm.drawSelection(), cm.highlightActiveLine()],
      [
        cm.highlightSpecialChars(),
        cm.search({ top: true }),
        cm.EditorView.theme({}, { dark: true }),
      ],
      cm.keymap.of([{ key: "Mod-Enter", run: () => true }, ...keys.flat(), cm.indentWithTab]),
      cm.EditorView.updateListener.of(listener),
      this.#notes(),
    ];
    // Enter always begins a new line, so that it never changes a name that was typed right.
    const completionKeys = cm.completionKeymap.map((each) =>
      each.key === "Enter" ? { ...each, key: "Tab" } : each,
    );
    const { tags } = cm;
    const called = [tags.variableName, tags.propertyName].map(tags.function);
    const styles = Object.entries(COLOURS).map(([tag, color]) => ({ tag: tags[tag], color }));
    this.#forPython = [
      [cm.python(), cm.indentUnit.of("    "), cm.indentOnInput(), cm.bracketMatching()],
      [cm.autocompletion({ defaultKeymap: false }), cm.EditorView.lineWrapping],
      cm.Prec.highest(cm.keymap.of(completionKeys)),
      cm.EditorView.clipboardInputFilter.of(withoutDoubleIndent),
      cm.pythonLanguage.data.of({ autocomplete: completer(cm, media) }),
      cm.syntaxHighlighting(
        cm.HighlightStyle.define([...styles, { tag: called, color: FUNCTION_COLOUR }]),
      ),
    ];
    this.#view = new cm.EditorView({ parent });
  }

  /** Forgets the history of each file that is not as it is in `texts`. */
  follow(texts) {
    if (this.file) this.#states.set(this.file, this.#view.state);
    for (const [name, state] of this.#states)
      if (texts[name] !== state.doc.toString()) this.#states.delete(name);
    for (const [name, doc] of Object.entries(texts)) {
      const extensions = [this.#extensions, name.endsWith(".py") ? this.#forPython : []];
      if (!this.#states.has(name))
        this.#states.set(name, this.#cm.EditorState.create({ doc, extensions }));
    }
    const main = Object.keys(texts).find((name) => texts[name].includes("def setup("));
    this.file = this.#states.has(this.file) ? this.file : (main ?? Object.keys(texts)[0]);
    if (this.#view.state !== this.#states.get(this.file))
      this.#view.setState(this.#states.get(this.file));
  }

  show(name, line) {
    if (!this.#states.has(name)) return;
    if (name !== this.file) {
      this.#states.set(this.file, this.#view.state);
      this.#view.setState(this.#states.get((this.file = name)));
    }
    if (!line) return;
    const { doc } = this.#view.state;
    const anchor = doc.line(Math.min(line, doc.lines)).to;
    const effects = this.#cm.EditorView.scrollIntoView(anchor, { y: "center" });
    this.#view.dispatch({ selection: { anchor }, effects });
  }

  /** Shows a note under a line. With no `note`, it takes that file's notes away. */
  mark(name, note = null) {
    const change = { effects: this.#addNote.of(note) };
    if (name === this.file) this.#view.dispatch(change);
    else if (this.#states.has(name))
      this.#states.set(name, this.#states.get(name).update(change).state);
  }

  insert(text) {
    this.#view.dispatch(this.#view.state.replaceSelection(text), { scrollIntoView: true });
    this.#view.focus();
  }

  /** For a tablet, which has no keys for these. `name` is "undo", "redo" or "openSearchPanel". */
  command(name) {
    this.#cm[name](this.#view);
  }

  close() {
    this.#view.destroy();
  }

  #notes() {
    const { Decoration, StateField, WidgetType, EditorView } = this.#cm;
    const widgetOf = (text) =>
      Object.assign(new (class extends WidgetType {})(), { toDOM: () => el("div.note", text) });
    const withNote = (marks, note, doc) => {
      if (!note) return Decoration.none;
      const { from, to } = doc.line(Math.max(1, Math.min(note.line, doc.lines)));
      const under = Decoration.widget({ widget: widgetOf(note.text), block: true, side: 1 });
      return marks.update({
        add: [Decoration.line({ class: "noted" }).range(from), under.range(to)],
      });
    };
    return StateField.define({
      create: () => Decoration.none,
      update: (marks, { changes, effects, newDoc }) =>
        effects
          .filter((effect) => effect.is(this.#addNote))
          .reduce((all, { value }) => withNote(all, value, newDoc), marks.map(changes)),
      provide: (field) => EditorView.decorations.from(field),
    });
  }
}

/** Indented lines are often pasted where the editor has already put the indent in. */
function withoutDoubleIndent(pasted, { doc, selection }) {
  const before = doc.sliceString(doc.lineAt(selection.main.from).from, selection.main.from);
  return !before.trim() && pasted.startsWith(before) ? pasted.slice(before.length) : pasted;
}
