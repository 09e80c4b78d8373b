// One worker, in a frame that has no origin. Nothing that it says is trusted.
import { el } from "../ui/dom.js";

const PYTHON = [
  "pyodide.mjs",
  "pyodide.asm.mjs",
  "pyodide.asm.wasm",
  "pyodide-lock.json",
  "python_stdlib.zip",
];
const FILES = [...PYTHON, "libraries.zip", "engine.zip"];
const [CHECK_MS, STUCK_CHECKS] = [250, 16];
const [LARGEST_REPORT, LONGEST_TEXT, MOST_NOTES] = [3_900_000, 10_000, 20];
const HALTS = ["loop", "memory", "crash", "start"];

const bytesAt = async (url) => {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.arrayBuffer();
};
const asText = (value) => (typeof value === "string" ? value.slice(0, LONGEST_TEXT) : "");

export class Sandbox {
  isReady = false;
  hasEnded = false;
  #frame = el("iframe", { sandbox: "allow-scripts", src: "/studio/frame", hidden: true });
  #port;
  #waiting = []; // orders that came before Python had started
  #unanswered = 0;
  #checks = 0; // counted, and not timed, so that a laptop that has slept blames nobody
  #watch = setInterval(() => this.#check(), CHECK_MS);
  #hear;

  /** `hear(kind, value)` gets "ready", "report", "print", "note" and at last "end". */
  constructor(addresses, hear) {
    this.#hear = hear;
    this.#start(addresses).catch((error) => this.end("start", String(error)));
  }

  post(orders) {
    if (!this.isReady) return void this.#waiting.push(orders);
    this.#unanswered++;
    this.#port.postMessage(orders);
  }

  /** Without a `cause`, nothing was wrong. */
  end(cause = null, place = "") {
    if (this.hasEnded) return;
    this.hasEnded = true;
    clearInterval(this.#watch);
    this.#port?.close();
    this.#frame.remove(); // which ends its worker
    this.#hear("end", { cause, place });
  }

  async #start(addresses) {
    const loaded = new Promise((done) => (this.#frame.onload = done));
    document.body.append(this.#frame);
    const urls = [
      "/web/sandbox/worker.js",
      ...FILES.map((name) => `/studio/files/${addresses[name]}`),
    ];
    const [script, ...files] = await Promise.all(urls.map(bytesAt));
    await loaded;
    if (this.hasEnded) return;
    const { port1, port2 } = new MessageChannel();
    this.#port = Object.assign(port1, { onmessage: ({ data }) => this.#receive(data) });
    this.#frame.contentWindow.postMessage(new TextDecoder().decode(script), "*", [port2]);
    port1.postMessage(Object.fromEntries(FILES.map((name, n) => [name, files[n]])), files);
  }

  /** Each list of orders has one answer, so a worker cannot flood this page or the server. */
  #receive(message) {
    if (this.hasEnded) return;
    const { ready, report, printed, notes, halt, place } = message ?? {};
    if (asText(printed)) this.#hear("print", asText(printed));
    if (Array.isArray(notes))
      notes.slice(0, MOST_NOTES).forEach((n) => this.#hear("note", asText(n)));
    if (HALTS.includes(halt)) return this.end(halt, asText(place));
    if (ready && !this.isReady) {
      this.isReady = true;
      this.#waiting.splice(0).forEach((orders) => this.post(orders));
      return this.#hear("ready");
    }
    const isDue = this.#unanswered > 0 && report instanceof Uint8Array;
    if (!isDue || report.length > LARGEST_REPORT) return this.end("flood");
    [this.#unanswered, this.#checks] = [this.#unanswered - 1, 0];
    this.#hear("report", report);
  }

  #check() {
    if (this.#unanswered && ++this.#checks >= STUCK_CHECKS) this.end("loop");
  }
}
