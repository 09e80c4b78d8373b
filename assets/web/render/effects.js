// What is only for show: bursts, skid marks and flames.
import { TAU, css, disc, glow, hoop } from "./figures.js";

const BURST_SECONDS = 0.8;
const MOST_MARKS = 500;
const MARK_SECONDS = 5;
export const FLAME = 0x4cc9f0;

class Burst {
  age = 0;

  constructor(x, y, radius, colour, sparks) {
    const throws = Array.from({ length: sparks }, () => [
      Math.random() * TAU,
      radius * (0.25 + Math.random() * 0.9),
    ]);
    Object.assign(this, { x, y, radius, colour, throws });
  }

  draw(context, x = this.x, y = this.y) {
    const { radius, colour } = this;
    const left = 1 - this.age / BURST_SECONDS;
    const spread = 1 - left ** 3;
    glow(context, x, y, radius, colour, left ** 3);
    hoop(context, x, y, radius * spread, 4 * left, css(colour, left ** 2));
    for (const [angle, far] of this.throws) {
      const [dx, dy] = [Math.cos(angle) * far * spread, Math.sin(angle) * far * spread];
      disc(context, x + dx, y + dy, 0.5 + 2.5 * left, css(colour, left));
    }
  }
}

export class Effects {
  bursts = [];
  skids = [];

  burst(...details) {
    this.bursts = [...this.bursts.slice(-23), new Burst(...details)];
  }

  /** Ages everything, and extends the marks of those that skid. */
  advance(entities, dt) {
    this.bursts = this.bursts.filter((burst) => (burst.age += dt) < BURST_SECONDS);
    for (const entity of entities) {
      const wheels = entity.parts.Motor?.skidding
        ? [0.6, -0.6].map((side) => offset(entity, -0.72, side))
        : null;
      const far =
        wheels &&
        entity.wheels &&
        Math.hypot(wheels[0][0] - entity.wheels[0][0], wheels[0][1] - entity.wheels[0][1]) > 10;
      if (far) this.skids.push(...wheels.map((to, n) => ({ from: entity.wheels[n], to, left: 1 })));
      if (far || !wheels || !entity.wheels) entity.wheels = wheels;
    }
    this.skids = this.skids
      .filter((mark) => (mark.left -= dt / MARK_SECONDS) > 0)
      .slice(-MOST_MARKS);
  }

  drawSkids(context) {
    Object.assign(context, { lineWidth: 4, lineCap: "butt" });
    for (const { from, to, left } of this.skids) {
      context.strokeStyle = css(0, 0.5 * left);
      context.beginPath();
      context.moveTo(...from);
      context.lineTo(...to);
      context.stroke();
    }
  }

  drawFlames(context, entity) {
    for (const side of [0.3, -0.3]) {
      const [from, to] = [
        offset(entity, -1.35, side),
        offset(entity, -2.8 - Math.random() * 1.2, side),
      ];
      glow(context, ...from, 22, FLAME, 0.9);
      trail(context, ...from, to[0] - from[0], to[1] - from[1], 4, css(0x9ae6ff, 0.9));
    }
  }
}

export function trail(context, x, y, dx, dy, size, style) {
  const scale = size / (Math.hypot(dx, dy) || 1);
  context.fillStyle = style;
  context.beginPath();
  context.moveTo(x - dy * scale, y + dx * scale);
  context.lineTo(x + dx, y + dy);
  context.lineTo(x + dy * scale, y - dx * scale);
  context.fill();
}

/** A point on an entity, in units of its size, with `forward` along its heading. */
function offset({ x, y, angle = 0, parts }, forward, side) {
  const [cos, sin] = [Math.cos(angle) * parts.Look.size, Math.sin(angle) * parts.Look.size];
  return [x + forward * cos - side * sin, y + forward * sin + side * cos];
}
