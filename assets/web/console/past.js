// The console's list of events that have been closed.
import { el } from "../ui/dom.js";
import { decimalComma, say } from "../ui/text.js";

export function pastCard(app) {
  const row = ({ id, code, name, closedAt, players }) => {
    const time = new Date(closedAt * 1000).toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const naming = { event: `${name} (${code})`, time };
    return el(
      "li",
      el("bdi.name", naming.event),
      el("span.quiet", `${time} · ${say("host.past_players", { count: players })}`),
      app.does("CSV", "get-results", {
        data: { past: id, decimalComma },
        kind: "small",
        ariaLabel: say("host.past_csv", naming),
      }),
      app.does(say("host.delete"), "delete-event", {
        data: { id },
        kind: "small.danger",
        ariaLabel: say("host.delete_event", naming),
        question: say("host.delete_event_sure", naming),
      }),
    );
  };
  return (
    app.past.length > 0 &&
    el(
      "section.card.wide.past",
      el("h2", say("host.past")),
      el("ul.people", app.past.map(row).reverse()),
    )
  );
}
