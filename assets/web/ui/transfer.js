// Files, to and from the user's own disk.
import { el } from "./dom.js";

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `take(file)` is awaited for each that they choose. */
export function chooseFiles(endings, take, multiple = true) {
  const field = el("input", { type: "file", accept: endings.join(), multiple });
  field.onchange = async () => {
    for (const file of field.files) await take(file);
  };
  field.click();
}
