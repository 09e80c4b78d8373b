// Where a whole map goes: as large as it can be without lying under the HUD.

const GAP = 6; // CSS px around the map
let last = { question: "" };

/** Boxes have a `left`, a `top`, a `right` and a `bottom`. Gives the `zoom`, the middle of the map
 * on the screen, and whether it `isTurned`. */
export function frame({ width: across, height: down, turns }, width, height, obstacles) {
  const question = JSON.stringify([across, down, turns, width, height, obstacles]);
  if (question === last.question) return last;
  last = { question, zoom: 0.01, x: width / 2, y: height / 2, isTurned: false };
  for (const { left, top, right, bottom } of clearBoxes(width, height, obstacles))
    for (const isTurned of turns ? [false, true] : [false]) {
      const [wide, high] = isTurned ? [down, across] : [across, down];
      const zoom = Math.min((right - left - 2 * GAP) / wide, (bottom - top - 2 * GAP) / high);
      const x = nearest(width / 2, left, right, wide * zoom);
      const y = nearest(height / 2, top, bottom, high * zoom);
      if (zoom > last.zoom) last = { question, zoom, x, y, isTurned };
    }
  return last;
}

/** The nearest place to `middle` for something of this size, between two edges. */
const nearest = (middle, from, to, size) =>
  Math.max(from + GAP + size / 2, Math.min(middle, to - GAP - size / 2));

/** Each obstacle splits the boxes that it lies on into what is on its four sides. */
function clearBoxes(width, height, obstacles) {
  let boxes = [{ left: 0, top: 0, right: width, bottom: height }];
  for (const { left, top, right, bottom } of obstacles)
    boxes = boxes
      .flatMap((box) =>
        left >= box.right || right <= box.left || top >= box.bottom || bottom <= box.top
          ? [box]
          : [
              { ...box, right: left },
              { ...box, left: right },
              { ...box, bottom: top },
              { ...box, top: bottom },
            ],
      )
      .filter((box) => box.right > box.left && box.bottom > box.top);
  return boxes;
}

/** What lies at the foot of the screen. A long question goes over the map all the same. */
export const footer = (width, height, covered) => ({
  left: 0,
  top: height - Math.min(covered, height * 0.45),
  right: width,
  bottom: height,
});

/** The room that parts of the HUD have taken. It only grows, or the map would move under a thumb. */
export class Footprints {
  #boxes = new Map();
  #layout = "";

  /** They start afresh when the `layout` changes. */
  of(nodes, layout) {
    if (layout !== this.#layout) this.#boxes.clear();
    this.#layout = layout;
    for (const node of nodes.filter((each) => each.offsetWidth && each.offsetHeight)) {
      const now = node.getBoundingClientRect();
      const was = this.#boxes.get(node) ?? now;
      this.#boxes.set(node, {
        left: Math.floor(Math.min(was.left, now.left)),
        top: Math.floor(Math.min(was.top, now.top)),
        right: Math.ceil(Math.max(was.right, now.right)),
        bottom: Math.ceil(Math.max(was.bottom, now.bottom)),
      });
    }
    return [...this.#boxes.values()];
  }
}
