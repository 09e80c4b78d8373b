// The console's form for a new event. It is made once, so what is typed stays. The server checks
// the plan again.
import { AUTO, CUP, KNOCKOUT, MOST_GROUPS, PLAN, ROUND_PLAN } from "../net/constants.js";
import { button, el, form, kept, select } from "../ui/dom.js";
import { choiceName, firstChoices, modeName, say } from "../ui/text.js";

const field = (key, input) => el("label", say(key), input);
const input = (options) => kept(el("input", options));
const whole = ({ minimum: min = 1, maximum: max, default: value }) =>
  input({ type: "number", required: true, value, min, max });

class RoundFields {
  #games;
  #choices = {};
  #isTyped = false;
  #groups = input({ type: "number", min: 1, max: MOST_GROUPS, placeholder: say("host.auto") });
  #seconds = whole(ROUND_PLAN.seconds);
  #percent = whole(ROUND_PLAN.rise_percent);

  constructor(games, mode = games[0].mode) {
    this.#games = games;
    this.#pick(mode);
    this.#groups.oninput = () => (this.#isTyped = true);
  }

  /** A cup keeps everyone, so groups that narrow down to one are no use to it. */
  suggestGroups(groups) {
    if (!this.#isTyped) this.#groups.value = groups;
  }

  show(isCup, changed) {
    const offered = this.#games.find(({ mode }) => mode === this.mode).choices;
    const choose = ([key, names]) =>
      el(
        "label",
        choiceName(key),
        select(
          names.map((name) => [name, choiceName(key, name)]),
          this.#choices[key] ?? names[0],
          (name) => (this.#choices[key] = name),
        ),
      );
    const switchGame = (picked) => {
      this.#pick(picked);
      changed();
    };
    const games = this.#games.map(({ mode }) => [mode, modeName(mode)]);
    return el(
      "div.fields",
      field("room.game", select(games, this.mode, switchGame)),
      Object.entries(offered).map(choose),
      field("host.groups", this.#groups),
      field("host.seconds", this.#seconds),
      !isCup && field("host.percent", this.#percent),
    );
  }

  #pick(mode) {
    [this.mode, this.#choices] = [mode, firstChoices(this.#games, mode)];
  }

  read() {
    return {
      mode: this.mode,
      choices: this.#choices,
      groups: this.#groups.valueAsNumber || AUTO,
      seconds: this.#seconds.valueAsNumber,
      rise_percent: this.#percent.valueAsNumber || ROUND_PLAN.rise_percent.default,
    };
  }
}

export class Planner {
  #games;
  #format = KNOCKOUT;
  #rounds;
  #name = input({ required: true, maxLength: PLAN.name.maxLength });
  #code = input({
    required: true,
    pattern: "\\s*[A-Za-z0-9_\\-]{1,60}\\s*",
    title: say("host.code_rule"),
  });
  #most = whole(PLAN.max_players);
  #opens = input({ type: "datetime-local" });
  #points = input({
    pattern: "[\\d\\s,，、]*",
    placeholder: say("host.auto"),
    title: say("host.points_rule"),
  });

  constructor(games, freeCode) {
    [this.#games, this.#code.value] = [games, freeCode];
    this.#rounds = [0, 1, 2].map(() => new RoundFields(games));
    this.#setFormat(KNOCKOUT);
  }

  show(app) {
    const then = (action) => (value) => {
      action(value);
      app.render();
    };
    const [rounds, isCup] = [this.#rounds, this.#format === CUP];
    const formats = [KNOCKOUT, CUP].map((each) => [each, say(`format.${each}`)]);
    const add = () =>
      rounds.length < PLAN.rounds.maxItems && rounds.push(new RoundFields(this.#games));
    const handedIn = this.#games.filter((game) => game.ofClass).slice(0, PLAN.rounds.maxItems);
    const playAll = () => {
      this.#rounds = handedIn.map(({ mode }) => new RoundFields(this.#games, mode));
      this.#setFormat(CUP);
    };
    const round = (fields, index) =>
      el(
        "div",
        el("p", say("event.round", { n: index + 1, of: rounds.length })),
        fields.show(isCup, () => app.render()),
      );
    return form(
      "card.wide.planner",
      () => app.create(this.#read()),
      el("h1", say("host.new")),
      el(
        "div.fields",
        field("host.name", this.#name),
        field("host.code", this.#code),
        field("host.most", this.#most),
        field("host.opens_at", this.#opens),
      ),
      el(
        "div.fields",
        field(
          "host.format",
          select(
            formats,
            this.#format,
            then((format) => this.#setFormat(format)),
          ),
        ),
        isCup && field("host.points", this.#points),
      ),
      handedIn.length > 0 && el("div.row.tools", button(say("host.play_all"), then(playAll))),
      el("div.stack", rounds.map(round)),
      el(
        "div.row.tools",
        button(say("host.add_round"), then(add)),
        button(
          say("host.drop_round"),
          then(() => rounds.length > 1 && rounds.pop()),
        ),
        el("span.grow"),
        button(
          say("host.cancel"),
          then(() => (app.planner = null)),
        ),
        el("button.primary", say("host.create")),
      ),
    );
  }

  #setFormat(format) {
    this.#format = format;
    this.#rounds.forEach((round, n) => round.suggestGroups(format === CUP ? "" : ([4, 2][n] ?? 1)));
  }

  #read() {
    const points = this.#format === CUP ? (this.#points.value.match(/\d+/g) ?? []) : [];
    return {
      name: this.#name.value,
      code: this.#code.value.trim(),
      format: this.#format,
      points: points.map(Number),
      max_players: this.#most.valueAsNumber,
      starts_at: this.#opens.value ? new Date(this.#opens.value).toISOString() : null,
      rounds: this.#rounds.map((round) => round.read()),
    };
  }
}
