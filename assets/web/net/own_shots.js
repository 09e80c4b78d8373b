// A player's own shots, from the press until the server's take over, as in
// game/systems/client/own_shots.py. Their ids are below 0.
import { SHAPES, TICK_RATE } from "./constants.js";
import { Path, along } from "./interpolation.js";

export function showOwnShots(entities, unconfirmed, shown) {
  for (const id of entities.keys()) if (id < 0) entities.delete(id);
  for (const [tick, { Gun: gun, Position: at }] of unconfirmed) {
    if (!at || gun?.fired_at !== tick) continue;
    const step = gun.speed / TICK_RATE;
    const line = { ...at, dx: Math.cos(gun.angle) * step, dy: Math.sin(gun.angle) * step, tick };
    const Look = { shape: SHAPES.indexOf("SPARK"), size: gun.size, colour: gun.colour, label: "" };
    const shot = { parts: { Look }, sent: {}, present: ["Look"], path: new Path(line) };
    entities.set(-tick, Object.assign(shot, along(line, Math.max(tick, shown))));
  }
}
