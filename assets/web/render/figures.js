// The shapes of game.components.Shape, as assets/shaders/shapes.frag draws them on the desktop.
import { SHAPES } from "../net/constants.js";

export const TAU = Math.PI * 2;
const glows = new Map();

/** A 0xRRGGBB colour for CSS, darkened or lightened by `shade`. */
export function css(colour, opacity = 1, shade = 1) {
  const channels = [16, 8, 0].map((bits) =>
    Math.min(255, Math.round(((colour >> bits) & 255) * shade)),
  );
  return `rgba(${channels},${opacity})`;
}

export function disc(context, x, y, radius, style) {
  context.fillStyle = style;
  context.beginPath();
  context.arc(x, y, Math.max(0, radius), 0, TAU);
  context.fill();
}

export function hoop(context, x, y, radius, width, style, share = 1) {
  Object.assign(context, { strokeStyle: style, lineWidth: width });
  context.beginPath();
  context.arc(x, y, Math.max(0, radius - width / 2), -TAU / 4, TAU * (share - 0.25));
  context.stroke();
}

/** From a picture made once for each colour: a gradient or a shadow for each bullet is too slow. */
export function glow(context, x, y, radius, colour, opacity) {
  if (glows.size > 64) glows.clear();
  if (!glows.has(colour)) {
    const picture = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
    const brush = picture.getContext("2d");
    const gradient = brush.createRadialGradient(32, 32, 0, 32, 32, 32);
    for (const at of [0, 0.25, 0.5, 0.75, 1]) gradient.addColorStop(at, css(colour, (1 - at) ** 2));
    disc(brush, 32, 32, 32, gradient);
    glows.set(colour, picture);
  }
  const before = context.globalAlpha;
  context.globalAlpha = before * opacity;
  context.drawImage(glows.get(colour), x - radius, y - radius, radius * 2, radius * 2);
  context.globalAlpha = before;
}

function polygon(context, style, corners, radiusAt) {
  context.fillStyle = style;
  context.beginPath();
  for (let n = 0; n < corners; n++) {
    const angle = (n / corners) * TAU;
    context.lineTo(Math.sin(angle) * radiusAt(n, angle), -Math.cos(angle) * radiusAt(n, angle));
  }
  context.fill();
}

export function box(context, style, x, y, halfWidth, halfHeight, corner) {
  const corners = [
    [1, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
    [1, -1],
  ].map(([a, b]) => [x + a * halfWidth, y + b * halfHeight]);
  context.fillStyle = style;
  context.beginPath();
  context.moveTo(x, y - halfHeight);
  for (let n = 0; n < 4; n++) context.arcTo(...corners[n], ...corners[n + 1], corner);
  context.fill();
}

// Each is drawn at size 1 around the origin.
const DRAW = {
  BALL: (context, colour) => disc(context, 0, 0, 1, css(colour)),
  SPARK(context, colour) {
    disc(context, 0, 0, 1, css(colour));
    disc(context, 0, 0, 0.6, "#fff7e0");
  },
  RING: (context, colour, size) =>
    hoop(context, 0, 0, 1, Math.min(0.45, 3.5 / size + 0.12), css(colour)),
  SQUARE: (context, colour) => box(context, css(colour), 0, 0, 0.85, 0.85, 0.2),
  DIAMOND: (context, colour) => polygon(context, css(colour), 4, () => 1),
  TRIANGLE: (context, colour) => polygon(context, css(colour), 3, () => 1),
  CROSS(context, colour) {
    box(context, css(colour), 0, 0, 0.95, 0.32, 0.1);
    box(context, css(colour), 0, 0, 0.32, 0.95, 0.1);
  },
  STAR: (context, colour) => polygon(context, css(colour), 10, (n) => (n % 2 ? 0.53 : 1.1)),
  CAR(context, colour) {
    box(context, "rgba(0,0,0,0.3)", 0, 0, 1.4, 0.78, 0.5);
    for (const x of [0.72, -0.72]) box(context, "#0a0a0a", x, 0, 0.27, 0.76, 0.07);
    box(context, css(colour), 0, 0, 1.25, 0.6, 0.38);
    box(context, "rgba(255,255,255,0.6)", 0, 0, 1.22, 0.1, 0);
    box(context, "#121c33", -0.08, 0, 0.64, 0.46, 0.25);
    box(context, css(colour, 1, 0.85), -0.17, 0, 0.32, 0.42, 0.1);
    for (const y of [0.35, -0.35]) box(context, "#fff7cc", 1.08, y, 0.07, 0.12, 0.05);
    box(context, css(colour, 1, 0.5), -1.15, 0, 0.12, 0.68, 0.05);
  },
  TREE(context, colour) {
    disc(context, 0, 0, 1.05, "rgba(0,0,0,0.25)");
    polygon(
      context,
      css(colour, 1, 0.72),
      42,
      (_, angle) => 0.86 + 0.14 * Math.abs(Math.cos(angle * 3.5)),
    );
    polygon(context, css(colour), 30, (_, angle) => 0.58 + 0.12 * Math.abs(Math.sin(angle * 2.5)));
    disc(context, 0, 0, 0.3, css(colour, 1, 1.25));
  },
  BLOCK(context, colour) {
    box(context, css(colour, 1, 0.7), 0, 0, 1, 1, 0.16);
    box(context, css(colour), 0, 0, 0.92, 0.92, 0.08);
  },
};

export function figure(context, x, y, { shape, size, colour }, angle = 0) {
  if (!(size > 0)) return;
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  context.scale(size, size);
  DRAW[SHAPES[shape] ?? "BALL"](context, colour, size);
  context.restore();
}
