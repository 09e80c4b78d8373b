// What the kit's components put on an entity, as game/render/marks.py draws it on the desktop.
import { MARKS, PIXEL_ART_HEIGHT } from "../net/constants.js";
import { box, css, hoop } from "./figures.js";
import { shortName } from "../ui/names.js";
import { say } from "../ui/text.js";

const { BAR_WIDTH, BAR_HEIGHT, BAR_GAP, RING_WIDTH, CORNER, LARGEST_TEXT } = MARKS;
const area = ({ parts }) => parts.Rectangle.width * parts.Rectangle.height;
const having = (entities, name) => entities.filter(({ parts }) => parts[name]);

function at(context, { x, y }, angle, draw) {
  context.save();
  context.translate(x, y);
  context.rotate(angle ?? 0);
  draw();
  context.restore();
}

export function drawMarksUnder(context, entities) {
  for (const entity of having(entities, "Rectangle").sort((a, b) => area(b) - area(a))) {
    const { width, height, colour } = entity.parts.Rectangle;
    const [across, down] = [Math.abs(width) / 2, Math.abs(height) / 2];
    at(context, entity, entity.angle, () =>
      box(context, css(colour), 0, 0, across, down, Math.min(CORNER, across, down)),
    );
  }
  drawLines(
    context,
    entities.filter(({ parts }) => !parts.Look),
  );
}

function drawLines(context, entities) {
  for (const entity of having(entities, "Line")) {
    const line = entity.parts.Line;
    if (!(line.width > 0)) continue;
    at(context, entity, entity.angle, () => {
      Object.assign(context, {
        strokeStyle: css(line.colour),
        lineWidth: line.width,
        lineCap: "round",
      });
      context.beginPath();
      context.moveTo(line.x, line.y);
      context.lineTo(line.to_x + 0.01, line.to_y); // or a line of no length would be no dot
      context.stroke();
    });
  }
}

export function drawMarksOver(context, entities, camera) {
  drawLines(
    context,
    entities.filter(({ parts }) => parts.Look),
  );
  for (const entity of entities) {
    const { Ring: ring, Bar: bar, Look } = entity.parts;
    if (!ring && !bar) continue;
    at(context, entity, -camera.angle, () => {
      if (ring) drawRing(context, ring);
      if (bar) drawBar(context, bar, (Look?.size ?? 0) + BAR_GAP);
    });
  }
}

/** Around the origin. */
export function drawRing(context, { radius, colour, share }) {
  if (share > 0) hoop(context, 0, 0, radius, RING_WIDTH, css(colour), Math.min(1, share));
}

export function drawBar(context, { share, colour }, above) {
  const [left, top] = [-BAR_WIDTH / 2, -above - BAR_HEIGHT / 2];
  context.fillStyle = css(0x05070f, 0.8);
  context.fillRect(left - 1, top - 1, BAR_WIDTH + 2, BAR_HEIGHT + 2);
  context.fillStyle = css(colour);
  context.fillRect(left, top, BAR_WIDTH * Math.max(0, Math.min(1, share)), BAR_HEIGHT);
}

export function drawPicture(context, entity, picture) {
  const scale = entity.parts.Look.size / Math.max(picture.width, picture.height);
  const [across, down] = [picture.width * scale, picture.height * scale];
  at(context, entity, entity.angle, () =>
    stamp(context, picture, -across, -down, 2 * across, 2 * down),
  );
}

export function stamp(context, picture, ...box) {
  context.imageSmoothingEnabled = picture.height > PIXEL_ART_HEIGHT;
  context.drawImage(picture, ...box);
  context.imageSmoothingEnabled = true;
}

/** In the screen's own pixels. */
export function drawTexts(context, entities, camera) {
  for (const { x, y, parts } of having(entities, "Text"))
    drawText(context, parts.Text, camera.toScreen(x, y), camera.zoom);
}

export function drawText(context, { text, size, colour, width, y: lower }, { x, y }, zoom) {
  const pixels = Math.min(Math.max(1, size * zoom), LARGEST_TEXT);
  Object.assign(context, {
    font: `600 ${pixels}px system-ui, sans-serif`,
    textAlign: "center",
    fillStyle: css(colour),
  });
  const lines = wrapped(context, say(text), width * zoom);
  const top = y + lower * zoom + pixels * (0.35 - (lines.length - 1) * 0.625);
  lines.forEach((line, n) => context.fillText(line.trim(), x, top + n * pixels * 1.25));
}

/**
 * Gives a function that draws a name, unless that would cover one that it has drawn before. A dark
 * edge lets it be read on any ground.
 */
export function tagger(context, size) {
  const font = `600 ${size}px system-ui, sans-serif`;
  Object.assign(context, { font, textAlign: "center", lineWidth: size / 4, lineJoin: "round" });
  const taken = [];
  return (name, over, y, colour) => {
    const label = shortName(name);
    const half = (context.measureText(label).width + size) / 2;
    const edge = context.canvas.clientWidth; // The name of a player who is in view is whole.
    const x = over < 0 || over > edge ? over : Math.max(half, Math.min(over, edge - half));
    const covers = (at) => Math.abs(at.x - x) < at.half + half && Math.abs(at.y - y) < 1.5 * size;
    if (taken.some(covers)) return;
    taken.push({ x, y, half });
    Object.assign(context, { fillStyle: css(colour), strokeStyle: css(0x05070f, 0.75) });
    context.strokeText(label, x, y);
    context.fillText(label, x, y);
  };
}

/** Latin text breaks after a space. Chinese breaks anywhere, except before its punctuation. */
function wrapped(context, text, most) {
  const lines = [""];
  for (const word of text.match(/[!-\u2e7f]+ *|.[，。、：？）]?/gu) ?? []) {
    const last = lines.length - 1;
    if (lines[last] && context.measureText((lines[last] + word).trim()).width > most)
      lines.push(word);
    else lines[last] += word;
  }
  return lines;
}
