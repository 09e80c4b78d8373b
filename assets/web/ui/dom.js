// Building pages. A string always becomes a text node, so a name can never be markup.
import { noteButton } from "./presses.js";

/** As in el("p.quiet", "text"), or el("input", { value: "x" }). False children are left out. */
export function el(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.className = classes.filter(Boolean).join(" ");
  if (parts[0]?.constructor === Object) Object.assign(node, parts.shift());
  node.append(...nodesOf(parts));
  return node;
}

/** Marks a node that is made once and put into page after page, such as a field being typed in. */
export const kept = (node) => Object.assign(node, { isKept: true });

/** A kept node stays where it is on the page, and a comment stands in for it. */
function nodesOf(children) {
  const node = (child) => {
    if (child.isKept) return Object.assign(new Comment(), { standsFor: child });
    return child instanceof Node ? child : new Text(child);
  };
  return children
    .flat(3)
    .filter((child) => child || child === 0)
    .map(node);
}

/**
 * Makes `parent` show these children, reusing the nodes that it has. So a button that is down, a
 * list that is open and an animation all go on while the page around them changes.
 */
export function fill(parent, ...children) {
  update(parent, nodesOf(children));
}

function update(parent, wanted) {
  const spare = [...parent.childNodes].filter((node) => !node.isKept && node.nodeName !== "CANVAS");
  const nodes = wanted.map((fresh) => {
    const isAlike = ({ nodeName, className, id }) =>
      nodeName === fresh.nodeName && className === fresh.className && id === fresh.id;
    const index = spare.findIndex(isAlike);
    const node = fresh.standsFor ?? (index < 0 ? fresh : spare.splice(index, 1)[0]);
    if (node !== fresh && !node.isKept) copy(fresh, node);
    const chosen = fresh.value;
    update(node, [...(node.isKept ? node : fresh).childNodes]);
    if (fresh.nodeName === "SELECT" && node.value !== chosen) node.value = chosen;
    if (node.nodeName === "BUTTON") noteButton(node);
    return node;
  });
  const staying = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index]);
  });
}

const OWN_STATE = ["open", "aria-disabled"]; // attributes that no fresh node knows of

function copy(from, to) {
  if (from instanceof Text) return setText(to, from.data);
  for (const name of to.getAttributeNames())
    if (!from.hasAttribute(name) && !OWN_STATE.includes(name)) to.removeAttribute(name);
  for (const { name, value } of from.attributes) {
    if (to.getAttribute(name) === value) continue;
    if (name === "style") to.style.cssText = value;
    else to.setAttribute(name, value);
  }
  for (const handler of ["onclick", "onchange", "onsubmit"]) to[handler] = from[handler];
}

export function button(label, action, kind = "") {
  return el(`button.${kind}`, { type: "button", onclick: action }, label);
}

/** `options` are pairs of a value and its label. */
export function select(options, chosen, change) {
  const items = options.map(([value, label]) =>
    el("option", { value, selected: value === chosen }, label),
  );
  return el("select", { onchange: ({ target }) => change(target.value) }, items);
}

/** For a list's rows, whose buttons all have the same label. */
export const rowButton = (label, action, ariaLabel) =>
  Object.assign(button(label, action, "small"), { ariaLabel });

/** Says what a button stands for, where its label does not. See presses.js. */
export function meaning(node, text) {
  node.dataset.means = text;
  return node;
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

/** Shows a problem, or "news", over the page. Without `seconds` it stays until the next call. */
export function notify(text, seconds, kind = "") {
  Object.assign(document.getElementById("notice"), {
    textContent: text,
    hidden: !text,
    className: kind,
  });
  clearTimeout(noticeTimer);
  if (seconds) noticeTimer = setTimeout(() => notify(""), seconds * 1000);
}
