// What the host has to say, over any page; and links that carry the join password.
import { el, fill } from "./dom.js";
import { say } from "./text.js";

export function showNews({ paused, resuming, announcement } = {}) {
  document.body.classList.toggle("announcing", Boolean(paused || announcement));
  fill(
    document.getElementById("news"),
    paused && el("p.pause", say(resuming ? "news.resuming" : "news.paused")),
    announcement && el("p", el("bdi", announcement)),
  );
}

export function withPassword(url, { password } = {}) {
  const joint = url.includes("?") ? "&" : "?";
  return password ? `${url}${joint}key=${encodeURIComponent(password)}` : url;
}

/** The address changes with the site, so that the picture is asked for again. */
export const qrSource = (code, news) =>
  withPassword(`/qr/${code}.svg${news.site ? `?site=${encodeURIComponent(news.site)}` : ""}`, news);
