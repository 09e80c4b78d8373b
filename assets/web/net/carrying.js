// Draws a carried thing with its carrier, as in game/systems/client/carrying.py. It glides to its
// carrier, and back to its own path when it is let go.
import { fade, slipped } from "./interpolation.js";

const NO_SLIP = { x: 0, y: 0 };

/** Call it once every entity is where it is drawn. */
export function carry(entities, dt) {
  for (const thing of entities.filter((each) => each.path && (each.parts.Carried || each.drawn))) {
    const held = thing.parts.Carried;
    const carrier =
      held && entities.find(({ path, parts }) => path && parts.Player?.id === held.by);
    const by = carrier?.parts.Player.id;
    const place = carrier ? beside(carrier, held) : { x: thing.x, y: thing.y };
    const last = thing.drawn ?? { x: thing.x, y: thing.y, slip: NO_SLIP };
    const slip =
      by === last.by
        ? { x: last.slip.x * fade(dt), y: last.slip.y * fade(dt) }
        : slipped(NO_SLIP, last, place);
    [thing.x, thing.y] = [place.x + slip.x, place.y + slip.y];
    const isSettled = !carrier && Math.hypot(slip.x, slip.y) < 0.1;
    thing.drawn = isSettled ? null : { by, x: thing.x, y: thing.y, slip };
  }
}

function beside(carrier, { x, y }) {
  const angle = carrier.parts.Heading?.angle ?? 0;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: carrier.x + x * cos - y * sin, y: carrier.y + x * sin + y * cos };
}
