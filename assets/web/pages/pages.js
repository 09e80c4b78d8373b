// The screens around a match. Each is a function of the app's state, and returns its elements.
import { ARENA } from "../net/constants.js";
import { switchCamera } from "../render/camera.js";
import { button, el, form, meaning, rowButton, select } from "../ui/dom.js";
import { leaveEvent, placed, winnerTitle } from "../ui/event.js";
import { qrSource, withPassword } from "../ui/news.js";
import { skipButton } from "../ui/skip.js";
import { share } from "../ui/share.js";
import { person, removedList, standingRows, teamRow, teamTitle } from "../ui/people.js";
import { isMuted, musicVolume, switchMusic, switchSound } from "../render/sound.js";
import { ownTime } from "../ui/times.js";
import { stylePicker } from "../ui/style.js";
import {
  choiceName,
  find,
  language,
  languagePicker,
  modeName,
  numberText,
  say,
  scoreName,
} from "../ui/text.js";

export function switches(app) {
  const backdrop = app.play.match?.scene.backdrop;
  const then = (action) => () => {
    action();
    app.render();
  };
  return el(
    "div.row",
    languagePicker(() => app.render(), app.connection.online),
    button(say(isMuted() ? "menu.sound_off" : "menu.sound_on"), then(switchSound), "small"),
    button(
      say(musicVolume() ? "menu.music" : "menu.music_off", { volume: musicVolume() }),
      then(switchMusic),
      "small",
    ),
    (backdrop?.camera === "chase" || backdrop?.perspective) &&
      button(
        say(`menu.${app.play.stage.shownView}`),
        then(() => switchCamera(app.play.stage.shownView)),
        "small",
      ),
  );
}

const about = (mode) => find(`about.${mode}`) && el("small", find(`about.${mode}`));

export function homePage(app) {
  const { nameField, codeField } = app;
  const join = (code) => app.go("join-room", { code });
  const submit = () => {
    if (codeField.value.trim()) return join(codeField.value);
    if (!nameField.value.trim()) return join("");
    app.remind(say("rooms.no_code"));
    codeField.focus();
  };
  const listed = app.rooms.map(({ code, mode, players, seats }) => {
    const parts =
      code === ARENA
        ? [say("rooms.arena"), modeName(mode), players]
        : [code, modeName(mode), `${players}/${seats}`];
    return meaning(
      button(parts.join(" · "), () => join(code)),
      code,
    );
  });
  const start = (mode) => () => app.go("create-room", { mode, language });
  const create = app.games
    .filter((game) => !game.ofClass)
    .map(({ mode }) => button(modeName(mode), start(mode)));
  const handedIn = app.games
    .filter((game) => game.ofClass)
    .map(({ mode }) => button([el("bdi", modeName(mode)), about(mode)], start(mode), "game"));
  return [
    el("h1.logo", "ERASER"),
    el("p.centred.quiet.tagline", say("start.tagline")),
    form(
      "card.tall",
      submit,
      el("label", say("rooms.name"), nameField),
      app.needsPassword && el("label.asked", say("rooms.password"), app.passwordField),
      el("label", { htmlFor: "code" }, say("rooms.code")),
      el("div.row", codeField, el("button.primary", say("start.join"))),
      stylePicker(app),
      switches(app),
    ),
    app.place.host.noNewRooms
      ? el("section.card", el("p.quiet", say("ERR_NO_NEW_ROOMS")))
      : el("section.card", el("h2", say("rooms.create")), el("div.row", create)),
    el("section.card", el("h2", say("rooms.public")), listed),
    handedIn.length > 0 &&
      !app.place.host.noNewRooms &&
      el("section.card.wide", el("h2", say("rooms.class")), el("div.games", handedIn)),
  ];
}

function invitation(app, code) {
  const news = app.place.host;
  const site = news.site ?? app.site;
  const link = withPassword(`${site}/?room=${code}`, news);
  const invite = () => share(link) && app.remind(say("room.copied"));
  return el(
    "section.card.invitation",
    el(
      "div",
      el("h2", say("rooms.code")),
      el("p.code", code),
      el("p.quiet", site.replace(/^\w+:\/\//, "")),
      button(say(navigator.share ? "room.share" : "room.copy"), invite, "small"),
    ),
    el("img.qr", { src: qrSource(code, news), alt: say("room.scan") }),
  );
}

function actions(app, ownersButtons) {
  const { room, seat } = app.place;
  const owner = room.members.find((member) => member.id === room.owner);
  const [key, details] = room.missing
    ? ["room.missing", { count: room.missing }]
    : ["room.waiting", owner];
  const waiting = owner && el("p.quiet.centred", say(key, details));
  return el(
    "div.row.actions",
    button(say("room.leave"), () => app.leave()),
    owner && room.owner === seat ? ownersButtons : waiting,
  );
}

function startButton(app, label) {
  const { missing } = app.place.room;
  if (missing) return el("p.centred.missing", say("room.missing", { count: missing }));
  return button(say(label), () => app.send("start-round"), "primary");
}

const wins = ({ wins: n }) => n > 0 && el("span.wins", say("room.win_count", { n }));

export function lobbyPage(app) {
  const { room, seat } = app.place;
  const owns = room.owner === seat;
  const game = app.games.find(({ mode }) => mode === room.mode);
  const row = (member) => {
    const kick = rowButton(
      "×",
      () => app.send("kick", { id: member.id }),
      say("room.kick", member),
    );
    return person(
      member,
      member.id === seat ? "own" : member.away ? "faded" : "",
      null,
      [wins(member), member.id === room.owner ? "★" : owns && kick],
      room,
    );
  };
  const lineUp = (team) => [
    teamRow(
      team,
      !team.members.includes(seat) &&
        button(say("room.join_team"), () => app.send("set-team", { team: team.name }), "small"),
    ),
    ...room.members.filter(({ id }) => team.members.includes(id)).map(row),
  ];
  const members = room.teams.length ? room.teams.flatMap(lineUp) : room.members.map(row);
  const option = (label, options, chosen, change) =>
    el(
      "label",
      label,
      Object.assign(
        select(options, chosen, (value) => app.send("set-room", change(value))),
        { disabled: !owns },
      ),
    );
  const options = [
    option(
      say("room.game"),
      app.games.map(({ mode }) => [mode, modeName(mode)]),
      room.mode,
      (mode) => ({ mode, language }),
    ),
    Object.entries(game?.choices ?? {}).map(([key, names]) =>
      option(
        choiceName(key),
        names.map((name) => [name, choiceName(key, name)]),
        room.choices[key],
        (name) => ({ choices: { [key]: name } }),
      ),
    ),
    option(
      say("room.access"),
      [
        ["", say("room.private")],
        ["yes", say("room.public")],
      ],
      room.public ? "yes" : "",
      (yes) => ({ public: Boolean(yes) }),
    ),
  ];
  return [
    el("h1", modeName(room.mode)),
    about(room.mode) && el("p.centred.quiet.wide", about(room.mode)),
    invitation(app, room.code),
    el(
      "section.card.tall",
      el("h2", say("room.players", { count: room.members.length, seats: room.seats })),
      el("ul.people", members),
      owns &&
        game?.bots &&
        room.members.length < room.seats &&
        button(say("room.add_bot"), () => app.send("add-bot")),
      owns && removedList(room.removed, (id) => app.send("restore", { id })),
    ),
    el("section.card", el("div.row.options", options), stylePicker(app), switches(app)),
    actions(app, startButton(app, "room.start")),
  ];
}

/** A record's id is only that of the seat that its owner had then. */
function recordRows(app, most) {
  const own = app.ownRecord;
  return app.records
    .filter((row, index) => index < most || row === own)
    .map((row) =>
      placed(row[0], row[2], row === own ? "own" : "", el("span.score", numberText(row[3]))),
    );
}

export function resultsPage(app) {
  const { room, seat } = app.place;
  const { teams } = room;
  const results = room.results.map(([place, id, name, score]) => [
    place,
    id,
    name,
    room.finer[id] ?? score,
  ]);
  const arrived = room.members.filter(({ id }) => !results.some((row) => row[1] === id));
  const ofTeam = (team) => [
    teamRow(team, el("span.score", team.score)),
    ...standingRows(
      results.filter(([, id]) => team.members.includes(id)).map(([, ...rest]) => ["", ...rest]),
      seat,
      room,
    ),
  ];
  const [ownPlace, , , ownScore] = results.find(([, id]) => id === seat) ?? [];
  const tally = room.members.filter((each) => each.wins).sort((a, b) => b.wins - a.wins);
  const ranked = [...teams].sort((a, b) => b.score - a.score);
  return [
    el("h1.winner", teams.length ? teamTitle(teams) : winnerTitle(results)),
    arrived.length > 0 &&
      el(
        "p.centred.quiet",
        say("room.arrived", { names: arrived.map(({ name }) => name).join(", ") }),
      ),
    ownPlace &&
      !teams.length &&
      el(
        "p.centred.best",
        say("room.own_result", {
          n: ownPlace,
          of: results.length,
          unit: scoreName(room.mode),
          score: ownScore,
        }),
      ),
    ownTime(room.times, seat, room.mode),
    el(
      "section.card.tall",
      el("h2", `${modeName(room.mode)} · ${scoreName(room.mode)}`),
      el("ul.people", teams.length ? ranked.flatMap(ofTeam) : standingRows(results, seat, room)),
    ),
    tally.length > 0 &&
      el(
        "section.card.tally",
        el("h2", say("room.tally")),
        el(
          "ul.people",
          tally.map((each) =>
            person(each, each.id === seat ? "own" : "", null, el("span.score", each.wins), room),
          ),
        ),
      ),
    app.records.length > 0 &&
      el(
        "section.card",
        el("h2", [say("room.all_time"), find(`records.${room.mode}`)].filter(Boolean).join(" · ")),
        el("ul.people", recordRows(app, 5)),
      ),
    invitation(app, room.code),
    el("section.card", switches(app)),
    actions(app, [
      button(say("room.other_game"), () => app.send("stop-round")),
      startButton(app, "room.rematch"),
    ]),
  ];
}

export function menuDialog(app) {
  const { room, seat, event } = app.place;
  const skip = (target) => {
    app.send("skip", target);
    app.open(null);
  };
  return el(
    "section.card",
    el("p.centred.quiet", say("menu.no_pause")),
    button(say("menu.resume"), () => app.open(null), "primary"),
    switches(app),
    room.owner &&
      room.owner === seat && [
        skipButton(app.play.match, app.play.news, skip),
        button(say("menu.stop"), () => app.send("stop-round", { results: true })),
      ],
    event && !seat && button(say("event.back"), () => app.send("watch")),
    event ? leaveEvent(app) : button(say("room.leave"), () => app.leave()),
  );
}

export function gameOverDialog(app) {
  const figure = (title, value) => el("p.figure", el("span.quiet", title), el("b", value));
  const { score, place, best, rank } = app.death;
  return el(
    "section.card",
    el("h1", say("over.title")),
    el(
      "div.row",
      figure(scoreName(app.place.room.mode), score),
      place && figure(say("over.place"), place.join("/")),
      best !== undefined && figure(say("over.best"), best),
    ),
    rank && el("p.quiet", say("over.rank", { rank })),
    button(say("over.restart"), () => app.restart(), "primary"),
    el(
      "div.row",
      button(say("over.full_rank"), () => app.send("get-records")),
      button(say("room.leave"), () => app.leave()),
    ),
  );
}

export function recordsDialog(app) {
  const rows = recordRows(app, 100);
  return el(
    "section.card",
    el(
      "div.row",
      el("h2", say("rank.title")),
      button(say("rank.close"), () => app.open(null), "small.primary"),
    ),
    rows.length ? el("ul.people", rows) : say("rank.empty"),
  );
}

export function refusedPage(app) {
  const { localLink } = app.checkUp.refused;
  const isAnother = localLink && new URL(localLink).host !== location.host;
  return el(
    "section.card.wide",
    el("p", say("web.no_socket")),
    isAnother && [
      el("p", say("web.try_name")),
      el("a.link", { href: `${localLink}/${location.search}` }, localLink),
    ],
    el("p.quiet", say("web.try_browser")),
    switches(app),
  );
}

export function endedPage(app) {
  return el(
    "section.card.wide",
    el("p.centred", app.ended()),
    app.connection.hasEnded
      ? button(say("web.here"), () => app.connection.open(), "primary")
      : el("p.centred.quiet", say("web.retrying")),
    switches(app),
  );
}
