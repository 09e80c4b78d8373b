// The WebSocket to /play. It comes back to the same seat by itself.
import { SEAT_SECONDS, VERSION } from "./constants.js";
import { Level } from "./level.js";
import { applied } from "./patches.js";
import { lasting, perTab } from "../ui/storage.js";

const RETRY_MS = 1000;
const RESTART_MS = 120_000;
const SEAT_MS = SEAT_SECONDS * 1000;
const ANSWER_MS = 6000;
const [CHECK_MS, PING_MS, SILENCE_MS] = [500, 1500, 4000];
const ASLEEP_MS = 5000; // after a longer sleep, a socket may be dead without knowing it
const PASSING = ["ERR_SERVER_STOPPED", "ERR_OVER_CLIENT_AMOUNT"]; // so it keeps trying

export const hostPass = () => perTab.get("host-pass") || lasting.get("host-pass") || "";

export class Connection {
  #socket = null;
  #timer;
  #hiddenAt = 0;
  #silence = 0; // ms
  #watch = setInterval(() => this.#checkSilence(), CHECK_MS);
  #ended = false;
  #hear;
  #keepToken;
  #nodes = []; // in a cluster: where to ask, in turn, after a drop
  #tries = 0;
  #place = null;
  #hud = {};
  #onWelcome = null;
  #isSentOn = false; // to another node, which is to take the token
  #pass = "";
  #earlierToken = null;
  #wasOnline = false;
  #strayedAt = null; // since when only other nodes have answered
  level = null; // the last that has come, which outlasts a scene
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
    [this.url, this.#earlierToken] = [url, this.token ?? this.#earlierToken];
    this.#letGo();
    this.#ended = false;
    const socket = (this.#socket = new WebSocket(`${url.replace("http", "ws")}/play`));
    socket.binaryType = "arraybuffer";
    socket.onopen = () =>
      this.#post("hello", {
        version: VERSION,
        token: this.token,
        hostPass: (this.#pass = hostPass()),
        here: this.#isSentOn,
      });
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = () => this.retry();
    this.#timer = setTimeout(() => this.retry(), ANSWER_MS);
  }

  get hasEnded() {
    return this.#ended;
  }

  /** The host has logged in, in another tab, since this connection was made. */
  get hasNewPass() {
    return this.online && this.#pass !== hostPass();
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
    clearInterval(this.#watch);
  }

  send(command, data) {
    if (this.online) this.#post(command, data);
  }

  /** Goes on as the player who has that token. */
  become(token, then) {
    this.send("leave");
    [this.token, this.#onWelcome] = [token, then];
    this.open();
  }

  /** The join password. Without one, the last that this browser had. */
  givePassword(typed) {
    if (typed) lasting.set("password", typed);
    const password = typed || lasting.get("password");
    if (password) this.send("give-password", { password: password.slice(0, 200) });
  }

  /** Sends what the match has due, unless the socket is backed up. */
  sendInputs(match, now) {
    const packet = this.online && !this.#socket.bufferedAmount && match.packet(now);
    if (packet) this.#socket.send(packet);
  }

  #post(command, data) {
    this.#socket.send(JSON.stringify({ type: "command", data: { command, ...data } }));
  }

  /** It counts checks and not the clock, so that a page that was held up blames nobody. */
  #checkSilence() {
    if (!this.online || document.hidden) return;
    if ((this.#silence += CHECK_MS) >= SILENCE_MS) this.retry();
    else if (this.#silence === PING_MS) this.send("ping");
  }

  #receive(message) {
    this.#silence = 0;
    if (typeof message !== "string") return this.#hear("snapshot", message);
    const { data } = JSON.parse(message);
    if (data.command === "welcome") {
      clearTimeout(this.#timer);
      const next = this.#onWelcome;
      [this.online, this.#nodes, this.#tries, this.#onWelcome] = [true, data.nodes, 0, null];
      [this.#wasOnline, this.#strayedAt, this.#isSentOn] = [true, null, false];
      this.#keepToken((this.token = data.token), this.#earlierToken);
      this.givePassword(new URLSearchParams(location.search).get("key"));
      this.#hear("welcome", { ...data, redirected: Boolean(next) });
      return next?.();
    } else if (data.command === "place" || data.command === "change") {
      this.#place = data.command === "place" ? data : applied(this.#place, data.patch);
      return this.#hear("place", this.#place);
    } else if (data.command === "hud" || data.command === "values") {
      const values = { ...this.#hud.values, ...data.values };
      this.#hud = data.command === "hud" ? data : { ...this.#hud, values };
      return this.#hear("hud", this.#hud);
    } else if (data.command === "redirect" && data.then) {
      this.send("leave");
      [this.#isSentOn, this.#onWelcome] = [true, () => this.send(data.then.command, data.then)];
      return this.open(data.url);
    } else if (data.command === "redirect" || data.reasonKey === "ERR_NODE_LOST") {
      return this.#seekHome(data.url);
    } else if (data.reasonKey === "ERR_SEAT_NOT_FOUND") {
      this.token = null;
      return this.open(this.url);
    } else if (data.command === "level") {
      return void (this.level = new Level(data));
    } else if (data.command === "tiles") {
      return this.level.apply(data);
    } else if (PASSING.includes(data.reasonKey) && data.final) {
      this.retry();
    } else if (data.final) {
      this.#letGo();
      this.#ended = true;
    }
    return this.#hear(data.command, data);
  }

  /** The token is another node's. With no `url`, that one is known to be gone. */
  #seekHome(url) {
    const waited = Date.now() - (this.#strayedAt ??= Date.now());
    if (waited < (this.patient ? RESTART_MS : url ? SEAT_MS : 0))
      return url ? this.open(url) : this.retry();
    const news = { reasonKey: "ERR_NODE_LOST", details: { url: location.host }, lasting: true };
    this.token = null;
    this.#onWelcome = this.#wasOnline || this.patient ? () => this.#hear("error", news) : null;
    return this.open(this.url);
  }

  #letGo() {
    clearTimeout(this.#timer);
    this.online = false;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }
}
