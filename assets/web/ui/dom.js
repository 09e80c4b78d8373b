// Building pages. A string always becomes a text node, so a name can never be markup.

/** As in el("p.quiet", "text"), or el("input", { value: "x" }). False children are left out. */
export function el(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.className = classes.filter(Boolean).join(" ");
  if (parts[0]?.constructor === Object) Object.assign(node, parts.shift());
  fill(node, ...parts);
  return node;
}

export function fill(node, ...children) {
  const focused = node.contains(document.activeElement) ? document.activeElement : null;
  node.replaceChildren(...children.flat(2).filter((child) => child || child === 0));
  if (focused?.id) document.getElementById(focused.id)?.focus();
}

export function button(label, action, kind = "") {
  return el(`button.${kind}`, { type: "button", onclick: action }, label);
}

/** `options` are pairs of a value and its label. */
export function select(options, chosen, change) {
  const items = options.map(([value, label]) =>
    el("option", { value, selected: value === chosen }, label),
  );
  const onchange = ({ target }) => {
    target.blur();
    change(target.value);
  };
  return el("select", { onchange }, items);
}

/** Replacing a list that is open would close it, so that waits until the choice is made. */
export function renderUnlessChoosing(render, urgent = false) {
  const active = document.activeElement;
  if (urgent || active.tagName !== "SELECT") render();
  else active.onblur = () => setTimeout(render, 200);
}

export function form(kind, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return el(`form.${kind}`, { onsubmit }, ...children);
}

/** Sets CSS variables, which the content security policy allows where it forbids a style attribute. */
export function styled(node, variables) {
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, value);
  return node;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

let noticeTimer;

/** Shows a problem over the page. Without `seconds` it stays until the next call. */
export function notify(text, seconds) {
  Object.assign(document.getElementById("notice"), { textContent: text, hidden: !text });
  clearTimeout(noticeTimer);
  if (seconds) noticeTimer = setTimeout(() => notify(""), seconds * 1000);
}
