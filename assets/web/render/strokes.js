// Draws what players have drawn.
import { PEN } from "../net/constants.js";
import { css } from "./figures.js";

const paths = new WeakMap(); // by stroke, with the count of its points that each has

export function drawStrokes(context, strokes) {
  Object.assign(context, { lineCap: "round", lineJoin: "round" });
  for (const stroke of strokes) {
    if (!paths.has(stroke)) paths.set(stroke, { path: new Path2D(), count: 0 });
    const [made, { points, ink, width }] = [paths.get(stroke), stroke];
    // A line of no length would be no dot.
    if (!made.count && points.length) made.path.moveTo(points[0][0] + 0.01, points[0][1]);
    for (; made.count < points.length; made.count++) made.path.lineTo(...points[made.count]);
    Object.assign(context, { strokeStyle: css(PEN.INKS[ink]), lineWidth: PEN.WIDTHS[width] });
    context.stroke(made.path);
  }
}
