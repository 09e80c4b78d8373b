// Draws the perspective view, with the desktop's own shaders and models.
import { VIEW } from "../net/constants.js";
import { fixedSolids, inView } from "./solids.js";

const SHADERS = ["view.glsl", "sky.vert", "sky.frag", "solids.vert", "solids.frag"];
const HEADER = "#version 300 es\nprecision highp float;\nprecision highp int;\n";
const ATTRIBUTES = ["vertex", "place", "sizes", "style"];
// A slow graphics chip gets fewer pixels to fill, down to this many for each CSS px, and less
// scenery to draw.
const MOST_DENSITY = 2;
const LEAST_DENSITY = 0.4;
const SLOW_SECONDS = 1 / 27;
const [PATIENCE_SECONDS, HOPELESS_SECONDS] = [0.4, 3];
const [FURTHEST, LEAST_FAR] = [3600, 1100]; // px

let files = null;
let loading = null;

/** The view is flat until these have come. */
export function loadViewFiles() {
  const text = async (path) => {
    const response = await fetch(path);
    if (!response.ok) throw new Error(path);
    return response.text();
  };
  loading ??= Promise.all(["/models.json", ...SHADERS.map((name) => `/shaders/${name}`)].map(text))
    .then(([models, ...shaders]) => (files = { models: JSON.parse(models), shaders }))
    .catch(() => setTimeout(() => (loading = null), 5000));
}

export class WebGlView {
  density = Math.min(window.devicePixelRatio, MOST_DENSITY);
  #canvas;
  #gl; // undefined until it is first wanted, and null where there is none
  #programs = null;
  #models;
  #textures;
  #streams;
  #fixed;
  #ground;
  #far = FURTHEST;
  #slowSeconds = 0;
  #hopelessSeconds = 0;

  constructor(canvas) {
    this.#canvas = canvas;
    // Without this, a context that a phone takes away never comes back.
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.#programs = null;
    });
  }

  get isReady() {
    loadViewFiles();
    const options = { alpha: false, antialias: this.density < MOST_DENSITY };
    if (this.#gl === undefined) this.#gl = this.#canvas.getContext("webgl2", options);
    if (!files || !this.#gl || this.#gl.isContextLost()) return false;
    if (!this.#programs) this.#setUp();
    return Boolean(this.#gl);
  }

  /** Under ten frames a second for a good while, with nothing left to give up. */
  get isHopeless() {
    return this.#hopelessSeconds > HOPELESS_SECONDS;
  }

  /** A page may hold only a few contexts. */
  close() {
    this.#gl?.getExtension("WEBGL_lose_context")?.loseContext();
  }

  draw(backdrop, moving, camera, dt) {
    const [gl, [sky, solids]] = [this.#gl, this.#programs];
    this.#fit(camera, dt);
    if (this.#fixed?.backdrop !== backdrop) this.#fix(backdrop);
    const uniforms = Object.entries(camera.uniforms(backdrop));
    const use = ({ program, locations }) => {
      gl.useProgram(program);
      for (const [name, value] of uniforms) gl.uniform4fv(locations[name], value);
    };
    gl.disable(gl.DEPTH_TEST);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    use(sky);
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    use(solids);
    gl.bindVertexArray(this.#ground.array);
    gl.drawArrays(gl.TRIANGLES, 0, this.#fixed.groundVertices);
    moving.flat.forEach((batch) => this.#stream(batch));
    gl.enable(gl.DEPTH_TEST);
    this.#fixed.standing.forEach((batch) => this.#stream(inView(batch, camera, this.#far)));
    moving.standing.forEach((batch) => this.#stream(batch));
  }

  #fit({ width, height }, dt) {
    this.#slowSeconds = Math.max(0, this.#slowSeconds + (dt > SLOW_SECONDS ? dt : -dt));
    if (this.#slowSeconds > PATIENCE_SECONDS) {
      this.density = Math.max(LEAST_DENSITY, this.density * (dt > 2 * SLOW_SECONDS ? 0.5 : 0.75));
      [this.#far, this.#slowSeconds] = [Math.max(LEAST_FAR, this.#far * 0.7), 0];
    }
    const isStuck = dt >= 0.1 && this.density === LEAST_DENSITY;
    this.#hopelessSeconds = Math.max(0, this.#hopelessSeconds + (isStuck ? dt : -4 * dt));
    const [across, down] = [width, height].map((side) => Math.round(side * this.density));
    if (this.#canvas.width !== across || this.#canvas.height !== down)
      Object.assign(this.#canvas, { width: across, height: down });
    this.#gl.viewport(0, 0, across, down);
  }

  #fix(backdrop) {
    const typed = ({ model, rows }) => ({
      model,
      rows: new Float32Array(rows),
      seen: new Float32Array(rows.length),
    });
    const { flat, standing } = fixedSolids(backdrop);
    const known = standing.filter(({ model }) => this.#models.has(model));
    this.#fixed = { backdrop, groundVertices: this.#layGround(flat), standing: known.map(typed) };
  }

  /** As one mesh: where there is no graphics chip, thousands of tiny instances are slow. */
  #layGround(batches) {
    const [gl, vertices, rows] = [this.#gl, [], []];
    for (const batch of batches) {
      const { bytes } = this.#models.get(batch.model);
      for (let at = 0; at < batch.rows.length; at += VIEW.FIELDS) {
        vertices.push(...bytes);
        for (let n = 0; n < bytes.length / 4; n++)
          rows.push(...batch.rows.slice(at, at + VIEW.FIELDS));
      }
    }
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#ground.mesh);
    gl.bufferData(gl.ARRAY_BUFFER, new Uint8Array(vertices), gl.STATIC_DRAW);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#ground.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(rows), gl.STATIC_DRAW);
    return vertices.length / 4;
  }

  #stream({ model, rows, picture }) {
    const gl = this.#gl;
    if (!rows.length) return;
    if (!this.#streams.has(model))
      this.#streams.set(model, this.#geometry(this.#models.get(model).buffer, 1));
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#streams.get(model).buffer);
    gl.bufferData(gl.ARRAY_BUFFER, rows.buffer ? rows : new Float32Array(rows), gl.DYNAMIC_DRAW);
    if (picture) this.#bind(picture);
    const vertices = this.#models.get(model).bytes.length / 4;
    gl.bindVertexArray(this.#streams.get(model).array);
    gl.drawArraysInstanced(gl.TRIANGLES, 0, vertices, rows.length / VIEW.FIELDS);
  }

  /** With a buffer for its rows: one for each instance, or with no `divisor` each vertex. */
  #geometry(mesh, divisor) {
    const gl = this.#gl;
    const [array, buffer] = [gl.createVertexArray(), gl.createBuffer()];
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, mesh);
    gl.vertexAttribPointer(0, 4, gl.BYTE, false, 0, 0);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    let offset = 0;
    [4, 3, 2].forEach((size, n) => {
      gl.vertexAttribPointer(n + 1, size, gl.FLOAT, false, VIEW.FIELDS * 4, offset);
      gl.vertexAttribDivisor(n + 1, divisor);
      offset += size * 4;
    });
    ATTRIBUTES.forEach((_, n) => gl.enableVertexAttribArray(n));
    return { array, buffer, mesh };
  }

  #bind(picture) {
    const gl = this.#gl;
    if (this.#textures.has(picture))
      return gl.bindTexture(gl.TEXTURE_2D, this.#textures.get(picture));
    this.#textures.set(picture, gl.createTexture());
    gl.bindTexture(gl.TEXTURE_2D, this.#textures.get(picture));
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
      gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
    gl.generateMipmap(gl.TEXTURE_2D);
  }

  #setUp() {
    const gl = this.#gl;
    const [shared, ...sources] = files.shaders;
    const link = (texts) => {
      const program = gl.createProgram();
      [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].forEach((kind, n) => {
        const shader = gl.createShader(kind);
        gl.shaderSource(shader, HEADER + shared + texts[n]);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
      });
      ATTRIBUTES.forEach((name, n) => gl.bindAttribLocation(program, n, name));
      gl.linkProgram(program);
      if (!gl.getProgramParameter(program, gl.LINK_STATUS)) this.#gl = null; // so it stays flat
      const names = ["eye", "lens", "tints", "mood", "map"];
      const locations = names.map((name) => [name, this.#gl?.getUniformLocation(program, name)]);
      return { program, locations: Object.fromEntries(locations) };
    };
    const model = ([name, text]) => {
      const [buffer, bytes] = [
        gl.createBuffer(),
        Uint8Array.from(atob(text), (c) => c.charCodeAt(0)),
      ];
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STATIC_DRAW);
      return [name, { buffer, bytes }];
    };
    this.#models = new Map(Object.entries(files.models).map(model));
    [this.#textures, this.#streams, this.#fixed] = [new WeakMap(), new Map(), null];
    this.#ground = this.#geometry(gl.createBuffer(), 0);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    this.#bind(new ImageData(1, 1));
    this.#programs = [link(sources.slice(0, 2)), link(sources.slice(2))];
  }
}
