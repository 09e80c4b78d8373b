// Which part of the map fills the canvas. It never shows more than a desktop player sees.
import { VIEW_HEIGHT, VIEW_WIDTH } from "../net/constants.js";
import { TAU } from "./figures.js";
import { frame } from "./framing.js";
import { lasting } from "../ui/storage.js";

const CHASE_SPAN = 720; // px of the map from the top of the screen to its bottom
const CHASE_LEAD = 0.22; // of that, between the player and the middle
const CHASE_SECONDS = 0.22;

export const nearest = (angle) => angle - TAU * Math.round(angle / TAU);

const VIEWS = ["perspective", "chase", "north_up"];
let view = lasting.get("view") || (lasting.get("north-up") === "yes" && "north_up");
export const chosenView = () => (VIEWS.includes(view) ? view : VIEWS[0]);

export const insistsOnPerspective = () => view === "perspective";

export function switchCamera(shown) {
  view = VIEWS[(VIEWS.indexOf(shown) + 1) % VIEWS.length];
  lasting.set("view", view);
}

export class Camera {
  x = 0;
  y = 0;
  overhead = false; // for an audience: north up, and with the field behind the leader in view
  staysOnMap = false; // while it follows
  tilt = 0; // radians, of a whole map that is turned, and so of the stick
  #heading = null;

  /** A whole map keeps clear of the `obstacles`. */
  aim(backdrop, focus, width, height, obstacles, dt) {
    Object.assign(this, { angle: 0, tilt: 0, anchorX: width / 2, anchorY: height / 2 });
    if (backdrop.camera === "whole" || !focus) {
      const { zoom, x, y, isTurned } = frame(backdrop, width, height, obstacles);
      if (isTurned) this.angle = this.tilt = TAU / 4;
      [this.x, this.y] = [backdrop.width / 2, backdrop.height / 2];
      Object.assign(this, { zoom, anchorX: x, anchorY: y });
    } else if (backdrop.camera === "chase" && focus.angle !== undefined) {
      const northUp = this.overhead || chosenView() === "north_up";
      this.#heading ??= focus.angle;
      this.#heading += nearest(focus.angle - this.#heading) * -Math.expm1(-dt / CHASE_SECONDS);
      this.zoom =
        Math.min(height / CHASE_SPAN, width / (CHASE_SPAN * 0.7)) *
        (height < width / 1.6 ? 1.15 : 1);
      const lead =
        ((northUp ? Math.min(width, height) : height) / this.zoom) *
        CHASE_LEAD *
        (this.overhead ? -0.6 : height > width ? 0.7 : 1);
      this.x = focus.x + Math.cos(this.#heading) * lead;
      this.y = focus.y + Math.sin(this.#heading) * lead;
      this.angle = northUp ? 0 : -TAU / 4 - this.#heading;
    } else {
      this.zoom = Math.max(
        Math.max(width, height) / VIEW_WIDTH,
        Math.min(width, height) / VIEW_HEIGHT,
      );
      // A map that is smaller than the view goes in its middle.
      const within = (place, view, side) => {
        const half = Math.min(view / this.zoom, side) / 2;
        return this.staysOnMap ? Math.max(half, Math.min(place, side - half)) : place;
      };
      this.x = within(focus.x, width, backdrop.width);
      this.y = within(focus.y, height, backdrop.height);
    }
    this.reach =
      Math.hypot(
        Math.max(this.anchorX, width - this.anchorX),
        Math.max(this.anchorY, height - this.anchorY),
      ) / this.zoom;
    this.matrix = new DOMMatrix()
      .translate(this.anchorX, this.anchorY)
      .scale(this.zoom)
      .rotate((this.angle / TAU) * 360)
      .translate(-this.x, -this.y);
  }

  sees(x, y, radius) {
    return Math.hypot(x - this.x, y - this.y) < this.reach + radius;
  }

  toScreen(x, y) {
    return this.matrix.transformPoint({ x, y });
  }

  toMap(x, y) {
    return this.matrix.inverse().transformPoint({ x, y });
  }
}
