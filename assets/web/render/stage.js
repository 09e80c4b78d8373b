// Draws a match on a canvas, from its Looks and its backdrop.
import { Camera, chosenView, insistsOnPerspective, nearest } from "./camera.js";
import { Effects, trail } from "./effects.js";
import { animate } from "./frames.js";
import { drawMarksOver, drawMarksUnder, drawPicture, drawTexts, tagger } from "./marks.js";
import { css, disc, figure, glow, hoop } from "./figures.js";
import { drawOverlay } from "./overlay.js";
import { PerspectiveCamera } from "./perspective.js";
import { movingSolids } from "./solids.js";
import { WebGlView } from "./webgl.js";
import { drawStrokes } from "./strokes.js";
import { Tiles } from "./tiles.js";
import { drawScenery } from "./scenery.js";
import {
  BOT_MARK,
  GHOST_OPACITY,
  MARKS,
  MOST_TAGS,
  SHAPES,
  STATE,
  TICK_RATE,
} from "../net/constants.js";

const SPARK = SHAPES.indexOf("SPARK");
const SOLID = SHAPES.indexOf("CAR"); // this shape and those after it do not glow
const WHITE = 0xffffff;
const SHIELD = 0xa8e4ff;
const HURT = 0xff4d5e;
const HURT_SECONDS = 0.4;
const TRAIL_TICKS = 22;
const TURN_SECONDS = 0.05;
const clamp = (value, most) => Math.max(-most, Math.min(most, value));

export class Stage {
  camera = new Camera(); // the one in use
  overhead = false; // for an audience
  #flat = this.camera;
  #perspective = new PerspectiveCamera();
  effects = new Effects();
  tagSize = 13;
  star = null; // the seat whose name is tagged before all others
  #tiles = new Tiles();
  #canvas;
  #under;
  #context;
  #play;
  #hurt = 0; // seconds until another hit is shown

  /** The perspective view goes on the canvas `under` the flat one. */
  constructor(canvas, under, playSound = () => {}) {
    [this.#canvas, this.#under, this.view] = [canvas, under, new WebGlView(under)];
    this.#context = canvas.getContext("2d");
    this.#play = playSound;
  }

  /** The view that is chosen, unless this device has proved too slow for it. */
  get shownView() {
    return this.hasFallenBack ? "chase" : chosenView();
  }

  get hasFallenBack() {
    return chosenView() === "perspective" && this.view.isHopeless && !insistsOnPerspective();
  }

  reset() {
    this.effects = new Effects();
    this.camera = this.#flat = new Camera();
    this.#perspective = new PerspectiveCamera();
  }

  /** Without a `focus`, it shows the whole map. That keeps clear of the `obstacles`. */
  draw(match, focus, dt, obstacles) {
    const [canvas, context, { backdrop }] = [this.#canvas, this.#context, match.scene];
    const [width, height, density] = [
      canvas.clientWidth,
      canvas.clientHeight,
      window.devicePixelRatio,
    ];
    const pixels = { width: Math.round(width * density), height: Math.round(height * density) };
    if (!width || !height) return;
    if (canvas.width !== pixels.width || canvas.height !== pixels.height)
      Object.assign(canvas, pixels);

    const onMap = [...match.entities.values()].filter((entity) => entity.path);
    onMap.forEach((entity) => this.#notice(entity, entity === match.own, dt));
    const placed = onMap.filter((entity) => entity.parts.Look);
    const living = onMap.filter((entity) => !entity.dead);
    this.#hurt = Math.max(0, this.#hurt - dt);
    if (match.hit && !this.#hurt) this.#showHit(match.own);
    this.effects.advance(placed, dt);
    const isWanted = backdrop.perspective && focus && this.shownView === "perspective";
    this.#under.hidden = !(isWanted && this.view.isReady);
    context.resetTransform();
    if (!this.#under.hidden) {
      const camera = (this.camera = this.#perspective);
      camera.aim(match, focus, width, height, this.overhead, dt);
      this.view.draw(backdrop, movingSolids(living, this.effects.skids, camera), camera, dt);
      context.clearRect(0, 0, canvas.width, canvas.height);
      context.scale(density, density);
      return drawOverlay(
        context,
        living,
        match.own,
        focus,
        this.effects.bursts,
        camera,
        this.tagSize,
      );
    }
    this.camera = Object.assign(this.#flat, { overhead: this.overhead });
    this.camera.staysOnMap = Boolean(match.level);
    this.camera.aim(backdrop, focus, width, height, obstacles, dt);
    context.fillStyle = "#05070f";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.setTransform(new DOMMatrix().scale(density).multiply(this.camera.matrix));

    drawScenery(context, backdrop, this.camera, !match.level);
    const seen = placed.filter(({ x, y, parts }) => this.camera.sees(x, y, parts.Look.size + 70));
    const layer = ({ parts }) => parts.Layer?.number ?? 0;
    const rank = (entity) =>
      entity.parts.Bullet ? 3 : entity === match.own ? 2 : entity.parts.Player ? 1 : 0;
    seen.sort(
      (a, b) => layer(a) - layer(b) || rank(a) - rank(b) || b.parts.Look.size - a.parts.Look.size,
    );
    const drawEntity = (entity) => this.#drawEntity(entity, match);
    this.effects.drawSkids(context);
    seen.filter((entity) => layer(entity) < 0).forEach(drawEntity);
    if (match.level)
      this.#tiles.draw(context, match.level, this.camera, this.camera.zoom * density);
    drawMarksUnder(context, living);
    drawStrokes(context, match.sketch.strokes);
    seen.filter((entity) => layer(entity) >= 0).forEach(drawEntity);
    drawMarksOver(context, living, this.camera);
    this.effects.bursts.forEach((burst) => burst.draw(context));
    context.setTransform(density, 0, 0, density, 0, 0);
    this.#drawTags(seen, match.own);
    drawTexts(context, living, this.camera);
  }

  /** At once, without waiting for the server's verdict. */
  #showHit({ x, y, parts }) {
    this.#hurt = HURT_SECONDS;
    this.effects.burst(x, y, parts.Look.size + 45, HURT, 10);
    this.#play("hit");
  }

  /** Turns changes of state into bursts and sounds, eases the angle, and picks the frame. */
  #notice(entity, own, dt) {
    const { Look, Status, Heading, Motor, Player } = entity.parts;
    const dead = Status?.state === STATE.DEAD;
    if (dead && entity.dead === false && Player && Look) {
      this.effects.burst(
        entity.x,
        entity.y,
        (own ? 170 : 90) + Look.size,
        Look.colour,
        own ? 48 : 22,
      );
      this.#play(own ? "death" : "pop");
    }
    if (own && entity.dead === undefined && !dead) this.#play("spawn");
    if (Motor && Motor.bumps > (entity.bumps ?? Motor.bumps)) {
      this.effects.burst(entity.x, entity.y, 40, 0xffd9a0, 8);
      if (own) this.#play("bump");
    }
    if (Heading) {
      if (own || entity.angle === undefined) entity.angle = Heading.angle;
      entity.angle += nearest(Heading.angle - entity.angle) * -Math.expm1(-dt / TURN_SECONDS);
    }
    Object.assign(entity, { dead, bumps: Motor?.bumps });
    animate(entity, dt);
  }

  #drawEntity(entity, match) {
    const context = this.#context;
    const [{ x, y }, { line }] = [entity, entity.path];
    const { Look, Status, Bullet, Motor, Player } = entity.parts;
    const { size, colour, shape } = Look;
    if (entity.dead) return hoop(context, x, y, size, 1.5, css(colour, 0.25));
    const { width, height } = match.scene.backdrop;
    const own = entity === match.own;
    const pictured = entity.picture;
    context.globalAlpha = Bullet && (x < 0 || y < 0 || x > width || y > height) ? 0.35 : 1; // harmless there
    if (entity.parts.Ghost) context.globalAlpha = GHOST_OPACITY;
    if (own) glow(context, x, y, size + 46, colour, 0.5);
    else if (pictured && Player) glow(context, x, y, size * 2.2, colour, 1);
    else if (shape < SOLID && !pictured)
      glow(context, x, y, size + 13, colour, shape === SPARK ? 0.9 : 0.6);
    if (shape === SPARK && !pictured)
      trail(
        context,
        x,
        y,
        clamp(-line.dx * TRAIL_TICKS, 60),
        clamp(-line.dy * TRAIL_TICKS, 60),
        size * 0.8,
        css(colour, 0.35),
      );
    if (Motor?.boosting) this.effects.drawFlames(context, entity);
    if (pictured) drawPicture(context, entity, pictured);
    else figure(context, x, y, Look, entity.angle);
    context.globalAlpha = 1;
    if (own && shape < SOLID && !pictured) hoop(context, x, y, size, 2.5, css(WHITE));
    // Where the camera does not follow, nothing else says which player it is.
    if (own && pictured && match.scene.backdrop.camera === "whole")
      hoop(context, x, y, size + 8, 3, css(WHITE));
    for (let dot = 0; own && match.aim !== undefined && dot < MARKS.AIM_DOTS; dot++) {
      const far = size + MARKS.AIM_SPACING * (dot + 1);
      const style = css(WHITE, 1 - dot / MARKS.AIM_DOTS);
      disc(context, x + Math.cos(match.aim) * far, y + Math.sin(match.aim) * far, 2.5, style);
    }
    if (Status?.state === STATE.PROTECTED) {
      hoop(context, x, y, size + 8, 8, css(SHIELD, 0.16));
      hoop(
        context,
        x,
        y,
        size + 8,
        2,
        css(SHIELD, 0.9),
        Math.max(0, Math.min(1, (Status.until - match.tick) / (5 * TICK_RATE))),
      );
    }
  }

  #drawTags(entities, own) {
    const drawTag = tagger(this.#context, this.tagSize);
    const merit = (entity) =>
      entity === own || entity.parts.Player?.id === this.star
        ? 2
        : Number(!entity.parts.Look.label.startsWith(BOT_MARK));
    const named = entities.filter(({ parts, dead }) => parts.Look.label && !dead).reverse();
    for (const entity of named.sort((a, b) => merit(b) - merit(a)).slice(0, MOST_TAGS)) {
      const { label, size, colour } = entity.parts.Look;
      const { x, y } = this.camera.toScreen(entity.x, entity.y);
      const gap = 9 + (entity.parts.Bar ? MARKS.BAR_GAP : 0);
      const above = y - (size + gap) * this.camera.zoom - 4;
      drawTag(label, x, above, entity === own ? WHITE : colour);
    }
  }
}
