// The WebSocket to /play. It comes back to the same seat by itself.

const VERSION = 1;
const RETRY_MS = 1000;
const ANSWER_MS = 6000;
const ASLEEP_MS = 5000; // after a longer sleep, a socket may be dead without knowing it

export class Connection {
  #socket = null;
  #timer;
  #hiddenAt = 0;
  #ended = false;
  #hear;
  #keepToken;

  /** `hear(command, data)` gets each notice, and also "snapshot" and "offline". */
  constructor(hear, token = null, keepToken = () => {}) {
    this.token = token || null;
    this.online = false;
    this.#hear = hear;
    this.#keepToken = keepToken;
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#hiddenAt = Date.now();
      else if (Date.now() - this.#hiddenAt > ASLEEP_MS && !this.#ended) this.open();
    });
    this.open();
  }

  open() {
    this.#letGo();
    this.#ended = false;
    const socket = (this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/play`));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#post("hello", { version: VERSION, token: this.token });
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = () => this.retry();
    this.#timer = setTimeout(() => this.retry(), ANSWER_MS);
  }

  retry() {
    this.#letGo();
    this.#timer = setTimeout(() => this.open(), RETRY_MS);
    this.#hear("offline", {});
  }

  close() {
    this.send("leave");
    this.#letGo();
    this.#ended = true;
  }

  send(command, data) {
    if (this.online) this.#post(command, data);
  }

  sendInputs(packet) {
    if (this.online && !this.#socket.bufferedAmount) this.#socket.send(packet);
  }

  #post(command, data) {
    this.#socket.send(JSON.stringify({ type: "command", data: { command, ...data } }));
  }

  #receive(message) {
    if (typeof message !== "string") return this.#hear("snapshot", message);
    const { data } = JSON.parse(message);
    if (data.command === "welcome") {
      clearTimeout(this.#timer);
      this.online = true;
      this.#keepToken((this.token = data.token));
    } else if (data.reasonKey === "ERR_SEAT_NOT_FOUND") {
      this.token = null;
      return this.open();
    } else if (data.final) {
      this.#letGo();
      this.#ended = true;
    }
    return this.#hear(data.command, data);
  }

  #letGo() {
    clearTimeout(this.#timer);
    this.online = false;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }
}
