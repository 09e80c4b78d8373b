// The browser's own netcode with no page, on a clock that browsers.py steps. Each line that comes
// in is a list of calls, and is answered by a line with their results.
import { createInterface } from "node:readline";
import { Match } from "../assets/web/net/match.js";

const REMEMBERED_FRAMES = 60;

class Player {
  #match = null;
  #frames = [];
  #drawnAt = null;

  scene(scene) {
    this.#match = new Match(scene, this.#match);
  }

  snapshot(hex, now) {
    this.#match?.apply(Uint8Array.from(Buffer.from(hex, "hex")).buffer, now);
  }

  frame(now, stick, listsPlaces) {
    const [match, dt] = [this.#match, Math.min(0.1, now - (this.#drawnAt ?? now))];
    this.#drawnAt = now;
    if (!match?.newest) return null;
    match.advance(now, dt, { ...stick, aim: stick.aim ?? undefined }, !match.own);
    const { tick, hit, own, prediction } = match;
    const [x, y, radius] = [own?.x ?? 0, own?.y ?? 0, own?.parts.Look?.size ?? 0];
    const places = new Map([...match.entities].map(([id, each]) => [id, [each.x, each.y]]));
    this.#frames = [...this.#frames.slice(1 - REMEMBERED_FRAMES), { tick, x, y, radius, places }];
    const packet = Buffer.from(match.packet(now) ?? []).toString("hex");
    const drawn = listsPlaces ? [...places].filter(([, [x]]) => x !== undefined) : [];
    return { tick, x, y, hit, corrections: prediction?.corrections ?? null, packet, drawn };
  }

  /** For each of the last frames: its tick, the own ball, and where an entity was drawn. */
  sightings(id) {
    return this.#frames.map(({ places, ...frame }) => ({ ...frame, place: places.get(id) }));
  }
}

const players = [];
for await (const line of createInterface({ input: process.stdin })) {
  const call = ([number, method, ...rest]) => (players[number] ??= new Player())[method](...rest);
  console.log(JSON.stringify(JSON.parse(line).map(call)));
}
