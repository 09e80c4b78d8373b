// The console's tab for every room and every player.
import { ARENA } from "../net/constants.js";
import { el, rowButton } from "../ui/dom.js";
import { watchButton, watched } from "./watching.js";
import { removedList } from "../ui/people.js";
import { modeName, say } from "../ui/text.js";

export function roomsTab(app) {
  const { rooms, players, unlisted, removed } = app.overview;
  const forbidden = Boolean(app.place.host.noNewRooms);
  const search = app.field("search", { type: "search", oninput: () => app.render() });
  search.ariaLabel = search.placeholder = say("host.search");
  const wanted = search.value.trim().toLowerCase();
  const isWanted = (text) => text?.toLowerCase().includes(wanted);
  const byPlace = new Map(rooms.map(({ code }) => [code, []]));
  for (const player of players) {
    if (!byPlace.has(player.where)) byPlace.set(player.where, []);
    byPlace.get(player.where).push(player);
  }
  const cards = [...byPlace]
    .map(([code, all]) => [code, isWanted(code) ? all : all.filter(({ name }) => isWanted(name))])
    .filter(([code, found]) => found.length || isWanted(code))
    .map(([code, found]) => placeCard(app, code, found));
  return [
    el(
      "div.row.tools.wide",
      search,
      app.does(say(forbidden ? "host.allow_rooms" : "host.forbid_rooms"), "set-controls", {
        data: { newRooms: forbidden },
        kind: forbidden ? "alarm" : "",
      }),
    ),
    watched(app),
    el("div.wide.places", cards),
    unlisted > 0 && el("p.wide.quiet", say("host.unlisted", { count: unlisted })),
    removed.length > 0 &&
      el(
        "section.card.barred",
        removedList(removed, (id) => app.send("restore-player", { id })),
      ),
  ];
}

function placeCard(app, code, players) {
  const room = app.overview.rooms.find((each) => each.code === code);
  const event = app.events.find((each) => each.code === code);
  const row = ({ id, name, away }) =>
    el(
      `li.${away ? "faded" : ""}`,
      el("bdi.name", name),
      app.renameButton("rename-player", { id, name }),
      rowButton("×", () => app.send("remove-player", { id }), say("room.kick", { name })),
    );
  const title = code === ARENA ? say("rooms.arena") : (event?.name ?? code ?? say("host.nowhere"));
  const facts = room && [modeName(room.mode), say(`phase.${room.phase}`), room.players];
  return el(
    "section.card",
    { id: `place-${code}` },
    el("p", el("bdi", title), room && el("span.quiet", ` · ${facts.join(" · ")}`)),
    room && roomButtons(app, code),
    el("ul.people", players.map(row)),
  );
}

function roomButtons(app, code) {
  const isShown = app.place.host.projector === code;
  return el(
    "div.row.tools",
    watchButton(app, code),
    app.does(say(isShown ? "host.unproject" : "host.project"), "set-controls", {
      data: { projector: isShown ? "" : code },
      kind: isShown ? "small.alarm" : "small",
    }),
    code === ARENA && !app.overview.arena
      ? app.does(say("host.open_arena"), "set-controls", {
          data: { arena: true },
          kind: "small.alarm",
        })
      : app.does(say("host.close_room"), "close-room", {
          data: { code },
          kind: "small.danger",
          question: say("host.close_room_sure", { code }),
        }),
  );
}
