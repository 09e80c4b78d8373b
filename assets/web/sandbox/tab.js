// This page's workers, and the socket that carries their orders and their reports.
import { Sandbox } from "./sandbox.js";

const [RETRY_MS, RESTART_MS] = [1000, 10_000];
const NUMBER_BYTES = 4;

export class Tab {
  online = false;
  #socket = null;
  #workers = new Map(); // by the server's numbers
  #spare = null; // Python takes seconds to start, so one is started before it is needed.
  #latest = 0; // Orders may still come for an earlier number, whose worker has ended.
  #addresses = null;
  #token;
  #hear;
  #keepsASpare;

  /**
   * `hear(kind, value)` gets the server's messages, and "print", "note", "halt" and "change".
   * Unless it `keepsASpare`, it has one worker at a time, to spare a small laptop.
   */
  constructor(token, hear, keepsASpare = false) {
    [this.#token, this.#hear, this.#keepsASpare] = [token, hear, keepsASpare];
  }

  get isStarting() {
    return ![this.#spare, ...this.#workers.values()].some((each) => each?.isReady);
  }

  /** Starts Python, from the files at these addresses. */
  warmUp(addresses = this.#addresses) {
    this.#addresses = addresses;
    if (addresses && (this.#keepsASpare || !this.#workers.size)) this.#spare ??= this.#newSandbox();
  }

  connect() {
    if (this.#socket) return;
    const socket = (this.#socket = new WebSocket(
      `${location.origin.replace("http", "ws")}/studio/tab`,
    ));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(JSON.stringify({ command: "hello", token: this.#token() }));
    socket.onmessage = ({ data }) =>
      typeof data === "string" ? this.#receive(JSON.parse(data)) : this.#order(data);
    socket.onclose = () => {
      [this.online, this.#latest] = [false, 0];
      for (const worker of [...this.#workers.values()]) worker.end();
      this.#hear("change");
      setTimeout(() => {
        this.#socket = null;
        this.#hear("offline");
      }, RETRY_MS);
    };
  }

  send(command, data) {
    if (this.online) this.#socket.send(JSON.stringify({ command, ...data }));
    return this.online;
  }

  #receive(message) {
    if (message.command === "ended") return this.#workers.get(message.worker)?.end();
    this.online ||= message.command === "ready";
    this.#hear(message.command, message);
  }

  #order(data) {
    const number = new DataView(data).getUint32(0, true);
    if (number > this.#latest) {
      this.#latest = number;
      this.#workers.set(number, this.#spare ?? this.#newSandbox());
      this.#spare = null;
      this.warmUp();
    }
    this.#workers.get(number)?.post(new Uint8Array(data.slice(NUMBER_BYTES)));
  }

  #newSandbox() {
    const sandbox = new Sandbox(this.#addresses, (kind, value) => {
      const [number] = [...this.#workers].find(([, each]) => each === sandbox) ?? [];
      if (kind === "report") return this.#report(number, value);
      if (kind === "end") return this.#ended(number, value);
      this.#hear(kind === "ready" ? "change" : kind, value);
    });
    return sandbox;
  }

  #report(number, report) {
    const message = new Uint8Array(NUMBER_BYTES + report.length);
    new DataView(message.buffer).setUint32(0, number, true);
    message.set(report, NUMBER_BYTES);
    if (this.online) this.#socket.send(message);
  }

  #ended(number, ending) {
    if (number) this.send("ended", { worker: number });
    else this.#spare = null;
    this.#workers.delete(number);
    this.#hear(ending.cause ? "halt" : "change", ending);
    if (ending.cause === "start") setTimeout(() => this.warmUp(), RESTART_MS);
    else this.warmUp();
  }
}
