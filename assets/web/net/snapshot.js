// The native protocol's binary messages. docs/protocol.md gives the bytes; a scene, the layouts.
import {
  AIM_STEPS,
  ANGLE_UNIT,
  BORDER,
  INPUT,
  INPUT_HEADER,
  LAG_STEPS,
  LINE,
  MOST_LAG,
  SNAPSHOT_HEADER,
  STEP_UNIT,
  STICK_STEPS,
} from "./constants.js";

const NUMBERS = {
  u8: [1, "getUint8", "setUint8"],
  i8: [1, "getInt8", "setInt8"],
  u16: [2, "getUint16", "setUint16"],
  i16: [2, "getInt16", "setInt16"],
  u32: [4, "getUint32", "setUint32"],
  i32: [4, "getInt32", "setInt32"],
  f32: [4, "getFloat32", "setFloat32"],
};
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

class Reader {
  at = 0;

  constructor(buffer) {
    this.view = new DataView(buffer);
  }

  bytes(size) {
    this.at += size;
    return new Uint8Array(this.view.buffer, this.at - size, size);
  }

  field(kind) {
    // A long text may end in mid-character.
    if (kind === "text") return utf8.decode(this.bytes(this.field("u8"))).replace(/\ufffd$/, "");
    const [size, getter] = NUMBERS[kind];
    this.at += size;
    return this.view[getter](this.at - size, true);
  }

  record(layout) {
    return Object.fromEntries(layout.map(([name, kind]) => [name, this.field(kind)]));
  }
}

/** Null for a snapshot of another epoch. */
export function decodeSnapshot(buffer, scene) {
  const read = new Reader(buffer);
  const header = read.record(SNAPSHOT_HEADER);
  if (header.epoch !== scene.epoch) return null;
  const unit = (Math.max(scene.backdrop.width, scene.backdrop.height) + 2 * BORDER) / 0xffff;
  const lines = Array.from({ length: header.lines }, () => {
    const { id, x, y, dx, dy } = read.record(LINE);
    return {
      id,
      ...(scene.angles && { angle: read.field("i16") * ANGLE_UNIT }),
      x: x * unit - BORDER,
      y: y * unit - BORDER,
      dx: dx * STEP_UNIT,
      dy: dy * STEP_UNIT,
    };
  });
  const states = [];
  while (read.at < buffer.byteLength) states.push(readState(read, scene.components));
  return { ...header, lines, states };
}

function readState(read, layouts) {
  const masked = () => {
    const mask = read.bytes(Math.ceil(layouts.length / 8));
    return layouts.filter((_, index) => (mask[index >> 3] >> (index & 7)) & 1);
  };
  const id = read.field("u16");
  const present = masked().map((layout) => layout.name);
  const values = masked().map(({ name, fields }) => [name, read.record(fields)]);
  return { id, present, values };
}

const TURN = 2 * Math.PI;
const aimSteps = (aim) => ((Math.round((aim / TURN) * AIM_STEPS) + AIM_STEPS) % AIM_STEPS) + 1;

/** An input as the server will read it. An `aim` is in radians, and `lag` in ticks. */
export function quantise({ x, y, buttons, aim }, lag) {
  const step = (value) => Math.round(Math.max(-1, Math.min(1, value)) * STICK_STEPS) / STICK_STEPS;
  const turns = (aimSteps(aim) - 1) / AIM_STEPS;
  const angle = aim === undefined ? aim : (turns > 0.5 ? turns - 1 : turns) * TURN;
  return { x: step(x), y: step(y), buttons, aim: angle, lag };
}

/** `sticks` are for the ticks up to the header's `lastTick`. */
export function encodeInputs(header, sticks) {
  const fields = INPUT_HEADER.map(([name, kind]) => [kind, header[name]]);
  for (const { x, y, buttons, lag = 0, aim } of sticks) {
    const steps = {
      x: Math.round(x * STICK_STEPS),
      y: Math.round(y * STICK_STEPS),
      buttons,
      lag: Math.round(Math.min(Math.max(lag, 0), MOST_LAG) * LAG_STEPS),
      aim: aim === undefined ? 0 : aimSteps(aim),
    };
    fields.push(...INPUT.map(([name, kind]) => [kind, steps[name]]));
  }
  fields.push(["u8", 0]);
  const view = new DataView(
    new ArrayBuffer(fields.reduce((sum, [kind]) => sum + NUMBERS[kind][0], 0)),
  );
  let at = 0;
  for (const [kind, value] of fields) {
    const [size, , setter] = NUMBERS[kind];
    view[setter](at, value, true);
    at += size;
  }
  return view.buffer;
}
