// The console's form for a new event. The server checks the plan again.
import { PLAN, ROUND_PLAN } from "../net/constants.js";
import { button, el, fill, form, select } from "../ui/dom.js";
import { choiceName, modeName, say } from "../ui/text.js";

const field = (key, input) => el("label", say(key), input);
const whole = ({ minimum: min = 1, maximum: max, ...limits }, value = limits.default) =>
  el("input", { type: "number", required: true, value, min, max });

function roundFields(games, groupCount) {
  const [groups, seconds, percent] = [
    whole(ROUND_PLAN.groups, groupCount),
    whole(ROUND_PLAN.seconds),
    whole(ROUND_PLAN.rise_percent),
  ];
  const node = el("div.fields");
  let [mode, choices] = [games[0].mode, {}];
  const options = games.map((game) => [game.mode, modeName(game.mode)]);
  const show = () => {
    const offered = Object.entries(games.find((game) => game.mode === mode)?.choices ?? {});
    const choose = ([key, names]) =>
      el(
        "label",
        choiceName(key),
        select(
          names.map((name) => [name, choiceName(key, name)]),
          names[0],
          (name) => (choices[key] = name),
        ),
      );
    const switchGame = (picked) => {
      [mode, choices] = [picked, {}];
      show();
    };
    fill(
      node,
      field("room.game", select(options, mode, switchGame)),
      offered.map(choose),
      field("host.groups", groups),
      field("host.seconds", seconds),
      field("host.percent", percent),
    );
  };
  show();
  const read = () => ({
    mode,
    choices,
    groups: groups.valueAsNumber,
    seconds: seconds.valueAsNumber,
    rise_percent: percent.valueAsNumber,
  });
  return { node, read };
}

export function planForm(games, freeCode, create, cancel) {
  const name = el("input", { required: true, maxLength: PLAN.name.maxLength });
  const code = el("input", {
    required: true,
    value: freeCode,
    pattern: "\\s*[A-Za-z0-9_\\-]{1,60}\\s*",
    title: say("host.code_rule"),
  });
  const [most, opens] = [whole(PLAN.max_players), el("input", { type: "datetime-local" })];
  const rounds = [4, 2, 1].map((groups) => roundFields(games, groups));
  const list = el("div.stack");
  const show = () =>
    fill(
      list,
      rounds.map(({ node }, index) =>
        el("div", el("p", say("event.round", { n: index + 1, of: rounds.length })), node),
      ),
    );
  const resize = (more) => {
    if (more && rounds.length < PLAN.rounds.maxItems) rounds.push(roundFields(games, 1));
    if (!more && rounds.length > 1) rounds.pop();
    show();
  };
  const submit = () =>
    create({
      name: name.value,
      code: code.value.trim(),
      max_players: most.valueAsNumber,
      starts_at: opens.value ? new Date(opens.value).toISOString() : null,
      rounds: rounds.map(({ read }) => read()),
    });
  show();
  return form(
    "card.wide",
    submit,
    el("h1", say("host.new")),
    el(
      "div.fields",
      field("host.name", name),
      field("host.code", code),
      field("host.most", most),
      field("host.opens_at", opens),
    ),
    list,
    el(
      "div.row.tools",
      button(say("host.add_round"), () => resize(true)),
      button(say("host.drop_round"), () => resize(false)),
      el("span.grow"),
      button(say("host.cancel"), cancel),
      el("button.primary", say("host.create")),
    ),
  );
}
