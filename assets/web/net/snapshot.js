// The native wire's binary messages. docs/protocol.md gives the bytes; the scene gives the layouts.

export const TICK_RATE = 120;
export const NO_ECHO = 255;
const BORDER = 512;
const STEP_UNIT = 1 / 1024;
const utf8 = new TextDecoder();

class Reader {
  constructor(buffer) {
    this.view = new DataView(buffer);
    this.at = 0;
  }

  take(getter, size) {
    this.at += size;
    return this.view[getter](this.at - size, true);
  }

  bytes(size) {
    this.at += size;
    return new Uint8Array(this.view.buffer, this.at - size, size);
  }

  u8() {
    return this.take("getUint8", 1);
  }
  u16() {
    return this.take("getUint16", 2);
  }
  i16() {
    return this.take("getInt16", 2);
  }
  u32() {
    return this.take("getUint32", 4);
  }
  i32() {
    return this.take("getInt32", 4);
  }
  f32() {
    return this.take("getFloat32", 4);
  }
  text() {
    return utf8.decode(this.bytes(this.u8()));
  }
}

/** Null for a snapshot of another epoch. */
export function decodeSnapshot(buffer, scene) {
  const read = new Reader(buffer);
  if (read.u8() !== scene.epoch) return null;
  const snapshot = { tick: read.u32(), echo: read.u16(), held: read.u8(), own: read.u16() };
  const unit = (Math.max(scene.backdrop.width, scene.backdrop.height) + 2 * BORDER) / 0xffff;
  const place = () => read.u16() * unit - BORDER;
  const step = () => read.i16() * STEP_UNIT;
  const line = () => ({ id: read.u16(), x: place(), y: place(), dx: step(), dy: step() });
  snapshot.lines = Array.from({ length: read.u8() }, line);
  snapshot.states = [];
  while (read.at < buffer.byteLength) snapshot.states.push(readState(read, scene.components));
  return snapshot;
}

function readState(read, layouts) {
  const masked = () => {
    const mask = read.bytes(Math.ceil(layouts.length / 8));
    return layouts.filter((_, index) => (mask[index >> 3] >> (index & 7)) & 1);
  };
  const id = read.u16();
  const present = masked().map((layout) => layout.name);
  const values = masked().map(({ name, fields }) => [
    name,
    Object.fromEntries(fields.map(([field, kind]) => [field, read[kind]()])),
  ]);
  return { id, present, values };
}

/** One input, stamped with a tick that is past, so that the server takes it at once. */
export function encodeInputs(epoch, number, newest, { x, y, buttons }) {
  const view = new DataView(new ArrayBuffer(20));
  view.setUint8(0, epoch);
  // A WebSocket loses nothing, so all the earlier snapshots are acknowledged.
  [number, newest, 0xffffffff, newest].forEach((value, n) =>
    view.setUint32(1 + 4 * n, value, true),
  );
  view.setInt8(17, Math.round(x * 127));
  view.setInt8(18, Math.round(y * 127));
  view.setUint8(19, buttons);
  return view.buffer;
}
