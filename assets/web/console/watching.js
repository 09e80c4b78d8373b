// The room or the heat that the host is watching in the console.
import { Monitor } from "../pages/monitor.js";
import { button, el } from "../ui/dom.js";
import { isRunning } from "../ui/event.js";
import { say } from "../ui/text.js";

/** With a `group`, the `code` is an event's. */
export function watchButton(app, code, group = null) {
  const isWatched = app.monitor?.code === code && app.monitor.group === group;
  const watch = () => {
    app.watch(isWatched ? null : new Monitor(code, group));
    app.monitor?.node.scrollIntoView({ block: "nearest" });
  };
  return button(say(isWatched ? "host.unwatch" : "host.watch"), watch, "small");
}

export const watched = (app) => app.monitor && el("div.wide.watched", app.monitor.node);

export function isStillThere({ code, group }, rooms, event) {
  if (group === null) return rooms.some((room) => room.code === code);
  const isOn = event?.plan.code === code && event.phase === "playing";
  return isOn && isRunning(event.rounds.at(-1)[group] ?? []);
}
