// The pane of the docs. Each of its pages opens where the pupil stopped reading.
import { perTab } from "../ui/storage.js";

export const PAGES = { lessons: "club.md#lesson-1-change-a-number", reference: "mod-api.md" };
const frame = document.getElementById("manual");
let shown = null;

export function showManual(name, fromTheStart) {
  const left = !fromTheStart && JSON.parse(perTab.get(`read.${name}`) || "null");
  let top = left?.top;
  const inside = () => frame.contentWindow;
  const note = () => {
    const place = { path: inside().location.pathname, top: inside().scrollY };
    if (frame.offsetHeight) perTab.set(`read.${name}`, JSON.stringify(place));
  };
  if (name === shown && !fromTheStart)
    return void requestAnimationFrame(() => top && inside().scrollTo(0, top));
  frame.onload = () => {
    if (top) inside().scrollTo(0, top);
    top = 0;
    inside().addEventListener("scroll", note);
    note();
  };
  [shown, frame.src] = [name, left?.path ?? `/studio/docs/${PAGES[name]}`];
}
