// Draws a carried thing with a carrier who is shown in the present, as in
// game/systems/client/carrying.py. It glides to its carrier, and back to its own path when it is let go.
import { TICK_RATE } from "./constants.js";
import { fade, slipped } from "./interpolation.js";

const NO_SLIP = { x: 0, y: 0 };

/** Call it once every entity is where it is drawn. `press` is the tick and the parts of the own
 * entity at a press of the first button that the server has not yet answered. */
export function carry(entities, own, press, tick, dt) {
  for (const thing of entities.filter((each) => each.path && (each.parts.Carried || each.drawn))) {
    const held = thing.parts.Carried;
    const carries = (each) => each.parts.Player?.id === held.by;
    const isPresent = (each) => each === own || !each.path.behind;
    const carrier = held && entities.find((each) => each.path && carries(each) && isPresent(each));
    const isThrown = Boolean(carrier && carrier === own && held.throw && press);
    const by = isThrown ? "throw" : carrier?.parts.Player.id;
    let place = { x: thing.x, y: thing.y };
    if (isThrown) place = thrown(held, ...press, tick);
    else if (carrier) place = beside(carrier, carrier.parts, held);
    const last = thing.drawn ?? { x: thing.x, y: thing.y, slip: NO_SLIP };
    const slip =
      by === last.by
        ? { x: last.slip.x * fade(dt), y: last.slip.y * fade(dt) }
        : slipped(NO_SLIP, carriedOn(last, dt), place);
    const [x, y] = [place.x + slip.x, place.y + slip.y];
    const motion = isThrown ? beside(NO_SLIP, press[1], { x: held.throw, y: 0 }) : null;
    const isSettled = !carrier && Math.hypot(slip.x, slip.y) < 0.1;
    Object.assign(thing, { x, y, drawn: isSettled ? null : { by, x, y, slip, motion } });
  }
}

const carriedOn = ({ x, y, motion }, dt) =>
  motion ? { x: x + motion.x * dt, y: y + motion.y * dt } : { x, y };

function thrown(held, from, parts, tick) {
  const flown = (held.throw * Math.max(0, tick - from)) / TICK_RATE;
  return beside(parts.Position, parts, { x: held.x + flown, y: held.y });
}

function beside(place, parts, { x, y }) {
  const angle = parts.Heading?.angle ?? 0;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: place.x + x * cos - y * sin, y: place.y + x * sin + y * cos };
}
