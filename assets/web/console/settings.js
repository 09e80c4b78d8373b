// The console's tab for the network, the join password, the word filter and the mods' state.
import { checkUpCard } from "./check_up.js";
import { el, form, select } from "../ui/dom.js";
import { say } from "../ui/text.js";

const WORDS_A_MESSAGE = 30; // which keeps it under the server's limit

export const settingsTab = (app) => [
  checkUpCard(app),
  el("div.stack", siteCard(app), passwordCard(app), filterCard(app)),
  el(
    "section.card",
    el("h2", say("host.mods")),
    app.overview.mods.map(modRow),
    !app.overview.mods.length && el("p.quiet", say("host.no_mods")),
    el("h2", say("host.folder")),
    el("pre", app.overview.folder),
  ),
];

function siteCard(app) {
  const { sites, picked } = app.overview.reach;
  const pick = (site) => app.send("set-controls", { site });
  const offered = [...new Set([...sites, picked].filter(Boolean))];
  const options = [["", say("host.auto")], ...offered.map((site) => [site, site])];
  return (
    offered.length > 0 &&
    el(
      "section.card",
      el("label", say("host.site"), select(options, picked, pick)),
      el("p.quiet", say("host.site_help")),
    )
  );
}

function passwordCard(app) {
  const { password } = app.place.host;
  const field = app.field("join-password", { maxLength: 40, required: true, autocomplete: "off" });
  const submit = () => {
    app.send("set-controls", { joinPassword: field.value });
    field.value = "";
  };
  return form(
    "card",
    submit,
    el("label", { htmlFor: field.id }, say("rooms.password")),
    el("p", password ? say("host.password_on", { password }) : say("host.password_off")),
    el(
      "div.row.tools",
      field,
      el("button", say("host.set")),
      password && app.does(say("host.switch_off"), "set-controls", { data: { joinPassword: "" } }),
    ),
    el("p.quiet", say("host.password_help")),
  );
}

function filterCard(app) {
  const { filterNames, words, refusedNames, allowedNames } = app.overview;
  const list = app.field("words", { rows: 12, value: words.join("\n") }, "textarea");
  const submit = () => {
    const typed = list.value
      .toLowerCase()
      .split(/[\n,，、]/)
      .map((word) => word.trim());
    const changes = {
      remove: words.filter((word) => !typed.includes(word)),
      add: typed.filter((word) => word && !words.includes(word)).map((word) => word.slice(0, 30)),
    };
    list.closest("details").open = false;
    for (const [key, left] of Object.entries(changes))
      while (left.length)
        app.connection.send("edit-words", { [key]: left.splice(0, WORDS_A_MESSAGE) });
  };
  return form(
    "card.filter",
    submit,
    el("h2", say("host.filter")),
    el(
      "div.row.tools",
      el("p.grow", say(filterNames ? "host.filter_on" : "host.filter_off")),
      app.does(say(filterNames ? "host.switch_off" : "host.switch_on"), "set-controls", {
        data: { filterNames: !filterNames },
      }),
    ),
    nameList("host.refused", refusedNames, (name) =>
      app.does(say("host.allow"), "edit-words", {
        data: { allow: [name] },
        kind: "small",
        ariaLabel: say("host.allow_name", { name }),
      }),
    ),
    nameList("host.allowed", allowedNames, (name) =>
      app.does("×", "edit-words", {
        data: { disallow: [name] },
        kind: "small",
        ariaLabel: say("host.disallow_name", { name }),
      }),
    ),
    el(
      "details",
      el("summary", say("host.words", { count: words.length })),
      el("div.stack", el("label", say("host.words_help"), list), el("button", say("host.save"))),
    ),
  );
}

function nameList(title, names, buttonFor) {
  const row = (name) => el("li", el("bdi.name", name), buttonFor(name));
  return names.length > 0 && el("div", el("h2", say(title)), el("ul.people", names.map(row)));
}

function modRow({ name, version, optional, problem, faults }) {
  const states = [
    say(!version ? "modstate.failed" : problem ? "modstate.old" : "modstate.running"),
    optional && say("modstate.optional"),
    faults > 0 && say("modstate.faults", { count: faults }),
  ];
  return el(
    `div.${problem || faults ? "problems" : ""}`,
    el("p", el("b", name), ` ${version ?? ""} · ${states.filter(Boolean).join(" · ")}`),
    problem && el("p", problem),
  );
}
