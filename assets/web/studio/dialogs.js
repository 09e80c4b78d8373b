// What the workbench shows over itself, and its pane of earlier versions.
import { button, el, meaning } from "../ui/dom.js";
import { qrSource } from "../ui/news.js";
import { say, timeText } from "../ui/text.js";

export function inviteDialog(bench) {
  const { place, site } = bench.player;
  if (!place?.room) return null;
  const guests = place.room.members.filter(({ id, bot }) => !bot && id !== place.seat);
  const start = () => {
    bench.player.send("start-round");
    bench.open(null);
    bench.focusGame();
  };
  return el(
    "section.card.centred",
    el("img.qr", { src: qrSource(place.room.code, place.host), alt: say("room.scan") }),
    el("p.code", place.room.code),
    el("p.quiet", (place.host.site ?? site).replace(/^\w+:\/\//, "")),
    el(
      "ul.cloud",
      guests.map(({ name }) => el("li", el("bdi", name))),
    ),
    el(
      "div.row",
      button(say("rank.close"), () => bench.open(null)),
      place.room.missing
        ? el("p", say("room.missing", { count: place.room.missing }))
        : button(say("room.start"), start, "primary"),
    ),
  );
}

export function conflictDialog(bench) {
  const settle = (takeTheirs) => () => bench.replacing(() => bench.draft.settle(takeTheirs));
  return el(
    "section.card",
    el("p", say("ERR_CHANGED_ELSEWHERE")),
    el("p.quiet", say("studio.conflict_help")),
    el(
      "div.row",
      button(say("studio.keep_mine"), settle(false)),
      button(say("studio.take_theirs"), settle(true)),
    ),
  );
}

export function versionsPane(bench) {
  const { id, handedIn } = bench.draft.project;
  const look = (revision, at) => () =>
    bench.attempt(async () => {
      const { content } = await bench.request("GET", `projects/${id}/versions/${revision}`);
      bench.open(() => versionDialog(bench, content, at));
    });
  const row = ([revision, at]) => {
    const label = [timeText(at), revision === handedIn && say("studio.handed_in")];
    return meaning(
      button(label.filter(Boolean).join(" · "), look(revision, at), "small"),
      revision,
    );
  };
  return [el("p.quiet", say("studio.versions_help")), bench.versions.map(row)];
}

function versionDialog(bench, content, at) {
  const goBack = () => bench.replacing(() => bench.draft.replaceWith(content));
  const name =
    bench.editor.file in content.texts ? bench.editor.file : Object.keys(content.texts)[0];
  return el(
    "section.card",
    el("h2", `${name} · ${timeText(at)}`),
    el("pre", content.texts[name]),
    el(
      "div.row",
      button(say("rank.close"), () => bench.open(null)),
      button(say("studio.go_back"), goBack, "primary"),
    ),
  );
}
