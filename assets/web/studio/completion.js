// Completes the mod API's names. One that the file has not imported yet brings its import along.

const OWNERS = { "world()": "World", mod: "Mod", level: "Level", tile: "Tile" };
const IN_A_FILES_NAME = /(?:Picture|TileKind|play_sound|play_music|add_files)\("[^"]*/;

export function completer(cm, media) {
  const { names, members, files } = cm.api;
  const option = ([label, detail, info, owner]) => ({
    label,
    detail,
    owner,
    info: info || undefined,
    type: /^[A-Z]/.test(label) ? "class" : detail ? "function" : "property",
  });
  const globals = names.map((entry) => ({ ...option(entry), apply: withImport, boost: 1 }));
  return (context) => {
    const from = context.matchBefore(/\w*/).from;
    if (context.matchBefore(IN_A_FILES_NAME)) {
      const options = [...media(), ...files].map((label) => ({ label, type: "text" }));
      return { from: context.matchBefore(/[^"]*/).from, options };
    }
    if (/String|Comment/.test(cm.syntaxTree(context.state).resolveInner(context.pos, -1).name))
      return null;
    const dotted = context.matchBefore(/(?:[A-Za-z_]\w*(?:\(\))?|\))\.\w*/);
    if (!dotted) return (from < context.pos || context.explicit) && { from, options: globals };
    const [left] = dotted.text.split(".");
    const own = members.filter((entry) => entry[3] === (OWNERS[left] ?? left));
    const others = members.filter(
      (entry) => !["World", "Mod"].includes(entry[3]) && /^[a-z]/.test(entry[0]),
    );
    return { from, options: (own.length ? own : others).map(option) };
  };
}

function withImport(view, { label, owner }, from, to) {
  const text = view.state.doc.toString();
  const isKnown = new RegExp(`^(?:from .* import|def|class) .*\\b${label}\\b`, "m").test(text);
  const isImporting = /^(from|import) /.test(view.state.doc.lineAt(from).text);
  const at = Math.max(0, text.search(/^from game\./m));
  const line = isKnown || isImporting || at > from ? "" : `from ${owner} import ${label}\n`;
  view.dispatch({
    changes: [
      { from: at, insert: line },
      { from, to, insert: label },
    ],
    selection: { anchor: from + label.length + line.length },
    userEvent: "input.complete",
  });
}
