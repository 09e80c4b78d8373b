// A phone's half of the host's check-up, and what it finds out when it gets no socket.
import { notify } from "../ui/dom.js";
import { say } from "../ui/text.js";

const PINGS = 5;

export class CheckUp {
  refused = null; // the server's `localLink`, if it answers requests and yet no socket opens
  #app;
  #isWanted = new URLSearchParams(location.search).has("check");
  #trips = [];
  #sentAt = null;
  #failures = 0;

  constructor(app) {
    this.#app = app;
  }

  begin() {
    this.refused = null;
    if (this.#isWanted) this.#ping();
  }

  pong() {
    if (this.#sentAt === null) return;
    this.#trips.push(performance.now() - this.#sentAt);
    if (this.#trips.length < PINGS) return this.#ping();
    const roundTrip = Math.round(this.#trips.sort((a, b) => a - b)[PINGS >> 1]);
    [this.#isWanted, this.#sentAt] = [false, null];
    this.#app.send("check-in", { roundTrip });
    notify(say("check.well", { ms: roundTrip }), 8, "news");
  }

  /** The first failure may only be a server that was just starting. */
  async askWhy() {
    if (++this.#failures < 2 || this.refused) return;
    const answer = await fetch("/reach").catch(() => null);
    this.refused = answer?.ok && !this.#app.connection.online ? await answer.json() : null;
    if (this.refused) notify("");
    this.#app.render();
  }

  #ping() {
    this.#sentAt = performance.now();
    this.#app.send("ping");
  }
}
