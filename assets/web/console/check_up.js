// How far a phone has got towards this server, and what to do if that is not far enough.
import { button, el, form } from "../ui/dom.js";
import { say } from "../ui/text.js";

const SLOW_MS = 150;
const OWN_MACHINE = /\/\/(127\.|\[::1|localhost\b)/;

export function checkUpCard(app, hide = null) {
  const { reach } = app.overview;
  const site = app.place.host.site ?? app.site;
  const state = reach.roundTrip !== null ? "well" : reach.pageCame ? "page" : "nothing";
  const advice = {
    well: () => [el("p", say(reach.roundTrip > SLOW_MS ? "check.slow" : "check.go_on"))],
    page: () => [
      el("p", say("check.page_why")),
      reach.localLink && el("p", say("check.page_name", { link: reach.localLink })),
      el("p", say("check.page_filter")),
    ],
    nothing: () => el("p", say(OWN_MACHINE.test(site) ? "check.no_network" : "check.same_wifi")),
  };
  return el(
    "section.card.wide.check-up",
    el("img.qr", { src: `/qr/check?site=${encodeURIComponent(site)}`, alt: say("check.scan") }),
    el(
      "div.stack",
      el(
        "div.row.tools",
        el("h2.grow", `${say("check.title")} · `, el("span", `${site}/?check`)),
        hide && button(say("host.hide"), hide, "small"),
      ),
      el(`p.headline.${state}`, say(`check.${state}`, { ms: reach.roundTrip })),
      advice[state](),
      step("check.firewall", firewall(reach)),
      step("check.apart", el("p", say("check.hotspot")), tunnelForm(app)),
    ),
  );
}

const step = (title, ...parts) =>
  el("details", el("summary", say(title)), el("div.stack", ...parts));

function firewall({ firewallRules, port }) {
  if (!firewallRules.length) return el("p", say("check.open_port", { port: String(port) }));
  return [el("p", say("check.ask_it")), el("pre", firewallRules.join("\n"))];
}

function tunnelForm(app) {
  const { port, picked } = app.overview.reach;
  const options = { maxLength: 150, required: true, placeholder: "https://", autocomplete: "off" };
  const field = app.field("tunnel", options);
  const pick = (site) => app.send("set-controls", { site });
  return form(
    "stack",
    () => pick(field.value),
    el("p", say("check.tunnel")),
    el(
      "pre",
      `cloudflared tunnel --url http://localhost:${port}\nssh -R 8080:localhost:${port} NAME@SERVER`,
    ),
    el("label", { htmlFor: field.id }, say("check.tunnel_link")),
    el(
      "div.row.tools",
      field,
      el("button", say("host.set")),
      picked && button(say("host.auto"), () => pick("")),
    ),
  );
}
