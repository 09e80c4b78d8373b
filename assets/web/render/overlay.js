// What faces the eye in the perspective view: rings, bars, bursts, texts and name tags.
import { STATE, VIEW } from "../net/constants.js";
import { css, hoop } from "./figures.js";
import { drawBar, drawRing, drawText, tagger } from "./marks.js";

const SHIELD = 0xa8e4ff;

export function drawOverlay(context, entities, own, focus, bursts, camera, tagSize) {
  const standing = ({ x, y }, height, draw) => {
    const at = camera.toScreen(x, y, height);
    if (!at.zoom) return;
    context.save();
    context.transform(at.zoom, 0, 0, at.zoom, at.x, at.y);
    draw();
    context.restore();
  };
  for (const entity of entities) {
    const { Ring: ring, Bar: bar, Text: text, Status, Look } = entity.parts;
    if (ring) standing(entity, VIEW.RING_HEIGHT, () => drawRing(context, ring));
    if (bar) standing(entity, VIEW.BAR_HEIGHT, () => drawBar(context, bar, 0));
    if (Status?.state === STATE.PROTECTED && Look)
      standing(entity, Look.size, () => hoop(context, 0, 0, Look.size + 8, 1, css(SHIELD, 0.9)));
    const at = text && camera.toScreen(entity.x, entity.y, VIEW.TEXT_HEIGHT);
    if (at?.zoom) drawText(context, text, at, at.zoom);
  }
  for (const burst of bursts)
    standing(burst, VIEW.RING_HEIGHT, () => {
      context.scale(VIEW.BURST_SCALE, VIEW.BURST_SCALE);
      burst.draw(context, 0, 0);
    });
  drawTags(context, entities, own, focus, camera, tagSize);
}

function drawTags(context, entities, own, focus, camera, size) {
  const drawTag = tagger(context, size);
  const tagged = entities
    .filter((entity) => entity !== own && entity.parts.Look?.label)
    .map((entity) => ({ entity, ahead: camera.ahead(entity.x, entity.y) }))
    .filter(({ ahead }) => ahead > VIEW.FADE_FROM && ahead < VIEW.TAGS_WITHIN)
    .sort((a, b) => (b.entity === focus) - (a.entity === focus) || a.ahead - b.ahead);
  for (const { entity } of tagged) {
    const { Look, Bar: bar } = entity.parts;
    const { x, y } = camera.toScreen(entity.x, entity.y, Look.size * 1.3 + (bar ? 18 : 0));
    drawTag(Look.label, x, y - 4, 0xffffff);
  }
}
