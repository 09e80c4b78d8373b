// A camera that looks along the map from behind the player, as in game/render/perspective.py.
import { nearest } from "./camera.js";
import { VIEW } from "../net/constants.js";

const { HORIZON, PLAYER_AT, BEHIND, NORTH } = VIEW;
const AUDIENCE = 2.1; // times as far back, to see the field behind the leader
const ease = (dt, seconds) => -Math.expm1(-dt / seconds);
const turned = (x, y, angle) => {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x * cos - y * sin, x * sin + y * cos];
};

export class PerspectiveCamera {
  angle = null;
  roll = 0;
  rush = 0;
  seconds = 0;

  aim(match, focus, width, height, overhead, dt) {
    const { Motor, Boost: boost } = focus.parts;
    const heading = (match.scene.backdrop.camera === "chase" ? focus.angle : null) ?? NORTH;
    const lag = nearest(heading - (this.angle ??= heading));
    const lean = Math.max(-0.6, Math.min(0.6, lag)) * VIEW[Motor?.skidding ? "DRIFT_LEAN" : "LEAN"];
    const rushing = Boolean(Motor?.boosting || (boost?.factor > 1 && boost.until > match.tick));
    this.angle += lag * ease(dt, VIEW.SWING_SECONDS * (overhead ? 2 : 1));
    this.roll += ((overhead ? 0 : lean) - this.roll) * ease(dt, VIEW.LEAN_SECONDS);
    this.rush += ((rushing && !overhead) - this.rush) * ease(dt, VIEW.RUSH_SECONDS);
    const focal = Math.min(height * VIEW.FOCAL_OF_HEIGHT, width * VIEW.FOCAL_OF_WIDTH);
    const behind = BEHIND * (overhead ? AUDIENCE : 1);
    const back = behind + VIEW.RUSH_BEHIND * this.rush;
    // An upright phone has the thumbs under the player.
    const drop = (PLAYER_AT - HORIZON) * (overhead || height > width ? 0.75 : 1);
    Object.assign(this, {
      width,
      height,
      x: focus.x - Math.cos(this.angle) * back,
      y: focus.y - Math.sin(this.angle) * back,
      z: (behind * drop * height) / focal,
      focal: focal * (1 - VIEW.RUSH_WIDENING * this.rush),
      zoom: focal / behind / 3, // for the mouse's reach
      seconds: (this.seconds + dt) % 1000,
    });
  }

  /** As assets/shaders/view.glsl names them. */
  uniforms({ perspective: look, colour, width, height, grid, camera }) {
    const [across, up] = [this.width, this.height].map((side) => (2 * this.focal) / side);
    return {
      eye: [this.x, this.y, this.z, this.angle],
      lens: [across, up, 1 - 2 * HORIZON, this.roll],
      tints: [look.sky, look.haze, look.land, colour],
      mood: [VIEW.SKYLINES.indexOf(look.skyline), look.night, this.seconds, this.rush],
      map: [width, height, grid, camera !== "chase"],
    };
  }

  ahead(x, y) {
    return turned(x - this.x, y - this.y, -this.angle)[0];
  }

  /** With how large a px of the map is there: 0 behind the eye. */
  toScreen(x, y, z = 0) {
    const [ahead, right] = turned(x - this.x, y - this.y, -this.angle);
    const zoom = ahead > VIEW.NEAREST ? this.focal / ahead : 0;
    const [across, down] = turned(right, this.z - z, -this.roll);
    return { x: this.width / 2 + across * zoom, y: HORIZON * this.height + down * zoom, zoom };
  }

  toMap(x, y) {
    const [across, down] = turned(x - this.width / 2, y - HORIZON * this.height, this.roll);
    const far = this.z / Math.max(down, 4);
    const [dx, dy] = turned(this.focal * far, across * far, this.angle);
    return { x: this.x + dx, y: this.y + dy };
  }
}
