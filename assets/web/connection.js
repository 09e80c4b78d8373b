// The WebSocket to /play. It comes back to the same seat by itself.

const VERSION = 1;
const RETRY_MS = 1000;
const RESTART_MS = 120_000;
const ANSWER_MS = 6000;
const ASLEEP_MS = 5000; // after a longer sleep, a socket may be dead without knowing it

export class Connection {
  #socket = null;
  #timer;
  #hiddenAt = 0;
  #ended = false;
  #hear;
  #keepToken;
  #nodes = []; // in a cluster: where to ask, in turn, after a drop
  #tries = 0;
  #onWelcome = null;
  #onlineAt = 0;
  patient = false; // an entrant's node may be back, with their place, after a restart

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

  open(url = [...this.#nodes, location.origin][this.#tries++ % (this.#nodes.length + 1)]) {
    this.url = url;
    this.#letGo();
    this.#ended = false;
    const socket = (this.#socket = new WebSocket(`${url.replace("http", "ws")}/play`));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#post("hello", { version: VERSION, token: this.token });
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = () => this.retry();
    this.#timer = setTimeout(() => this.retry(), ANSWER_MS);
  }

  retry() {
    if (this.online) this.#onlineAt = Date.now();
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
      const next = this.#onWelcome;
      [this.online, this.#nodes, this.#tries, this.#onWelcome] = [true, data.nodes, 0, null];
      this.#keepToken((this.token = data.token));
      this.#hear("welcome", { ...data, redirected: Boolean(next) });
      return next?.();
    } else if (data.command === "redirect") {
      if (data.then) {
        this.send("leave");
        [this.token, this.#onWelcome] = [null, () => this.send(data.then.command, data.then)];
      }
      return this.open(data.url);
    } else if (data.reasonKey === "ERR_NODE_LOST") {
      if (this.patient && Date.now() - this.#onlineAt < RESTART_MS) return this.retry();
      const news = { ...data, details: { url: location.host }, final: false, lasting: true };
      [this.token, this.#onWelcome] = [
        null,
        this.#onlineAt ? () => this.#hear("error", news) : null,
      ];
      return this.open(this.url);
    } else if (data.reasonKey === "ERR_SEAT_NOT_FOUND") {
      this.token = null;
      return this.open(this.url);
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
