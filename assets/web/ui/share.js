// Passing a link on. A page on plain http has neither the share sheet nor the newer clipboard.
import { el } from "./dom.js";

/** Whether it was copied. */
export function share(url) {
  if (navigator.share) return void navigator.share({ url }).catch(() => {});
  const field = document.body.appendChild(el("input.unseen", { value: url, readOnly: true }));
  field.select();
  field.setSelectionRange(0, url.length);
  const copied = document.execCommand("copy");
  field.remove();
  return copied;
}
