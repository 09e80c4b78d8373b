// One heat or room, on the projector or in the console, over a connection of its own.
import { Connection, hostPass } from "../net/connection.js";
import { el, fill, kept, setText } from "../ui/dom.js";
import { boardRows, person, standingRows } from "../ui/people.js";
import { QuestionCard } from "../ui/question.js";
import { skipButton } from "../ui/skip.js";
import { Values } from "../ui/values.js";
import { useModFiles } from "../render/files.js";
import { loopMusic, playSound } from "../render/sound.js";
import { NEUTRAL } from "../net/input_sender.js";
import { Match } from "../net/match.js";
import { drawMinimap } from "../render/scenery.js";
import { ARENA, TICK_RATE, VIEW_WIDTH } from "../net/constants.js";
import { Stage } from "../render/stage.js";
import { addModTexts, announced, clockText, modeName, say } from "../ui/text.js";

const ACKNOWLEDGE_MS = 200;
const LEADER_SECONDS = 2; // the camera stays at least this long
const now = () => performance.now() / 1000;
const monitors = new Set();

/** Heats that are shown side by side share one piece of music. */
const followMusic = () => loopMusic([...monitors].map((each) => each.music).find(Boolean));

export class Monitor {
  match = null;
  #canvas = el("canvas");
  #under = el("canvas", { hidden: true });
  #minimap = el("canvas.minimap", { width: 160, hidden: true });
  #clock = el("span");
  #board = el("ul.people");
  #question = new QuestionCard();
  #values = new Values();
  #skip = el("div.skip");
  #news = el("p.announcement");
  #stage = new Stage(this.#canvas, this.#under);
  #connection;
  #leader = null;
  #tagSize = 16;
  #paused = false;
  #hud = {};
  #drawn = ""; // what the last frame was drawn from
  #drawnAt = 0;
  #title = el("span");
  #frameRequest = requestAnimationFrame((time) => this.#frame(time));
  #followed = { id: null, for: LEADER_SECONDS };
  #timer = setInterval(() => this.#acknowledge(), ACKNOWLEDGE_MS);

  /** With a `group`, the `code` is an event's. */
  constructor(code, group = null) {
    Object.assign(this, { code, group });
    const title = el("h2", this.#title, this.#clock);
    this.node = el(
      "section.heat",
      this.#under,
      this.#canvas,
      this.#minimap,
      this.#question.node,
      this.#news,
      this.#skip,
      el("aside", title, this.#values.node, this.#board),
    );
    kept(this.node);
    monitors.add(this);
    this.#stage.overhead = true;
    this.#connection = new Connection((command, data) => this.#hear(command, data));
  }

  get music() {
    return this.match && !this.#paused && this.#hud.music;
  }

  close() {
    monitors.delete(this);
    followMusic();
    clearInterval(this.#timer);
    this.#stage.view.close();
    cancelAnimationFrame(this.#frameRequest);
    this.#connection.close();
  }

  #frame(time) {
    this.#frameRequest = requestAnimationFrame((next) => this.#frame(next));
    const [match, dt] = [this.match, Math.min(0.1, (time - this.#drawnAt) / 1000)];
    this.#drawnAt = time;
    followMusic();
    const drawn = `${match?.newest} ${match?.sketch.version}`;
    if (!match?.newest || (this.#paused && drawn === this.#drawn)) return;
    this.#drawn = drawn;
    match.advance(now(), dt, NEUTRAL, true);
    if ((this.#followed.for += dt) > LEADER_SECONDS && this.#followed.id !== this.#leader)
      this.#followed = { id: this.#leader, for: 0 };
    const { backdrop, begins, ends } = match.scene;
    const isLarge = Math.max(backdrop.width, backdrop.height) > 2 * VIEW_WIDTH;
    const scrolls = match.level && backdrop.camera === "follow" && isLarge;
    const chase = Boolean(backdrop.camera === "chase" || backdrop.perspective || scrolls);
    const focus = chase
      ? match.living.find(({ parts }) => parts.Player.id === this.#followed.id)
      : null;
    this.#stage.tagSize = this.#tagSize;
    const bottom = Math.min(this.#question.node.offsetHeight, this.node.clientHeight * 0.45);
    this.#stage.draw(match, focus, dt, { top: 0, side: 0, bottom });
    this.#values.draw(Object.entries(this.#hud.values ?? {}), this.#hud, match.tick);
    this.#minimap.hidden = !chase;
    if (chase) drawMinimap(this.#minimap, match, focus);
    const left = Math.ceil(((match.tick < begins ? begins : ends) - match.tick) / TICK_RATE);
    const clock = ends ? clockText(left) : "";
    setText(this.#clock, match.tick < begins ? say("screen.starts", { n: left }) : clock);
  }

  #acknowledge() {
    if (this.match?.newest) this.#connection.sendInputs(this.match, now());
  }

  #hear(command, data) {
    if (command === "snapshot") this.match?.apply(data, now());
    else if (command === "scene") {
      if (data.match !== this.match?.scene.match) this.#showHud({});
      this.match = new Match(data, this.match, this.#connection.level);
    } else if (command === "board") {
      this.#leader = data.rows[0]?.[1];
      fill(this.#board, boardRows(data));
    } else if (command === "hud") this.#showHud(data);
    else if (command === "drawing") {
      this.match?.sketch.apply(data);
      this.#offerSkip();
    } else if (command === "games") {
      useModFiles(data);
      addModTexts(data.translations);
    } else if (command === "sounds") data.names.forEach(playSound);
    else if (command === "place") this.#move(data);
  }

  #showHud(hud) {
    this.#hud = hud;
    this.#question.show(hud.question);
    this.#values.draw(Object.entries(hud.values ?? {}), hud, this.match?.tick ?? 0);
    setText(this.#news, announced(hud));
    this.#offerSkip();
  }

  #offerSkip() {
    const send = (target) => this.#connection.send("skip", target);
    fill(this.#skip, hostPass() && skipButton(this.match, this.#hud, send));
  }

  #move({ room, event, host }) {
    const { code, group } = this;
    this.#tagSize = parseFloat(getComputedStyle(this.node).fontSize) || this.#tagSize;
    this.#paused = Boolean(host.paused);
    this.node.classList.toggle("waiting", Boolean(room && room.phase !== "playing"));
    if (room) return this.#show(room);
    if (group === null) return this.#connection.send("watch-room", { code });
    if (!event) return this.#connection.send("follow-event", { code });
    if (event.phase === "playing") this.#connection.send("watch", { group });
  }

  #show(room) {
    const { code, mode, phase, members, results } = room;
    const [n, name] = [this.group + 1, code === ARENA ? say("rooms.arena") : code];
    setText(
      this.#title,
      this.group === null ? `${name} · ${modeName(mode)}` : say("event.group", { n }),
    );
    if (phase === "playing") return;
    this.match = null;
    this.#showHud({});
    setText(this.#clock, say(`phase.${phase}`));
    const waiting = members.map((member) => person(member, "", null, null, room));
    fill(this.#board, results.length ? standingRows(results, null, room) : waiting);
  }
}
