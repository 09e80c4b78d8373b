// One heat or room, on the projector or in the console, over a connection of its own.
import { Connection, hostPass } from "../net/connection.js";
import { el, fill, kept, setText } from "../ui/dom.js";
import { fitNames, useNames, withShortNames } from "../ui/names.js";
import { boardRows, person, standingRows } from "../ui/people.js";
import { isRunning } from "../ui/event.js";
import { QuestionCard } from "../ui/question.js";
import { skipButton } from "../ui/skip.js";
import { Values } from "../ui/values.js";
import { useModFiles } from "../render/files.js";
import { footer } from "../render/framing.js";
import { loopMusic, playSound } from "../render/sound.js";
import { NEUTRAL } from "../net/input_sender.js";
import { Match } from "../net/match.js";
import { drawMinimap } from "../render/scenery.js";
import { ARENA, TICK_RATE, VIEW_WIDTH } from "../net/constants.js";
import { Stage } from "../render/stage.js";
import { Tape } from "../screen/replay.js";
import { addModTexts, announced, clockText, modeName, say } from "../ui/text.js";

const ACKNOWLEDGE_MS = 200;
const LEADER_SECONDS = 2; // the camera stays at least this long
const now = () => performance.now() / 1000;
const REPLAY_WAIT_MS = 1500; // for the snapshots that follow a moment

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
  #caption = el("p.announcement.caption");
  #tape = new Tape();
  #replay = null;
  #wanted = null; // a moment that is to be shown again, and since when
  #changed;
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

  /** With a `group`, the `code` is an event's. `changed` is called when a replay has ended. */
  constructor(code, group = null, changed = () => {}) {
    this.#changed = changed;
    Object.assign(this, { code, group });
    const title = el("h2", this.#title, this.#clock);
    this.node = el(
      "section.heat",
      this.#under,
      this.#canvas,
      this.#minimap,
      this.#question.node,
      this.#news,
      this.#caption,
      this.#skip,
      el("aside", title, this.#values.node, this.#board),
    );
    kept(this.node);
    this.#stage.overhead = true;
    this.#connection = new Connection((command, data) => this.#hear(command, data));
  }

  get isReplaying() {
    return Boolean(this.#replay) || performance.now() < this.#wanted?.since + REPLAY_WAIT_MS;
  }

  /** Cuts to another heat of the same event. */
  watch(group) {
    if (group === this.group || group === null) return;
    this.group = group;
    this.#connection.send("watch", { group });
  }

  close() {
    loopMusic();
    clearInterval(this.#timer);
    this.#stage.view.close();
    cancelAnimationFrame(this.#frameRequest);
    this.#connection.close();
  }

  #frame(time) {
    this.#frameRequest = requestAnimationFrame((next) => this.#frame(next));
    const [match, dt] = [this.match, Math.min(0.1, (time - this.#drawnAt) / 1000)];
    this.#drawnAt = time;
    loopMusic(match && !this.#paused && this.#hud.music);
    if (this.#replay) return this.#drawReplay(dt);
    const drawn = `${match?.newest} ${match?.sketch.version}`;
    if (!match?.newest || (this.#paused && drawn === this.#drawn)) return;
    this.#drawn = drawn;
    match.advance(now(), dt, NEUTRAL, true);
    const { moment } = this.#hud;
    const isNamed = match.living.some(({ parts }) => parts.Player.id === moment?.seat);
    const star = isNamed && moment.interest > 0 ? moment.seat : this.#leader;
    if ((this.#followed.for += dt) > LEADER_SECONDS && this.#followed.id !== star)
      this.#followed = { id: star, for: 0 };
    this.#draw(match, this.#followed.id, dt);
    this.#values.draw(Object.entries(this.#hud.values ?? {}), this.#hud, match.tick);
    const { begins, ends } = match.scene;
    const left = Math.ceil(((match.tick < begins ? begins : ends) - match.tick) / TICK_RATE);
    const clock = ends ? clockText(left) : "";
    setText(this.#clock, match.tick < begins ? say("screen.starts", { n: left }) : clock);
  }

  #draw(match, seat, dt) {
    const { backdrop } = match.scene;
    const isLarge = Math.max(backdrop.width, backdrop.height) > 2 * VIEW_WIDTH;
    const scrolls = backdrop.camera === "follow" && (this.#replay || (match.level && isLarge));
    const chase = Boolean(backdrop.camera === "chase" || backdrop.perspective || scrolls);
    const isStar = ({ parts, path }) => path && parts.Player?.id === seat;
    const focus = chase ? [...match.entities.values()].find(isStar) : null;
    Object.assign(this.#stage, { tagSize: this.#tagSize, star: seat });
    const { clientWidth, clientHeight } = this.#canvas;
    const question = footer(clientWidth, clientHeight, this.#question.node.offsetHeight);
    this.#stage.draw(match, focus, dt, [question]);
    this.#minimap.hidden = !chase || Boolean(this.#replay);
    if (!this.#minimap.hidden) drawMinimap(this.#minimap, match, focus);
  }

  #drawReplay(dt) {
    const played = this.#replay.play(dt);
    if (played) return this.#draw(this.#replay, this.#replay.moment.seat, played);
    this.#setReplay(null);
    this.#changed();
  }

  #setReplay(replay) {
    [this.#replay, this.#wanted] = [replay, null];
    this.#stage.reset();
    this.node.dataset.replay = replay ? say("screen.replay") : "";
    this.#showCaption();
  }

  #showCaption() {
    const moment = this.#replay?.moment ?? this.#hud.moment;
    setText(this.#caption, moment ? say(moment.text, withShortNames(moment.blanks)) : "");
  }

  #record(snapshot) {
    this.match.apply(snapshot, now());
    this.#tape.record(this.match);
    const replay =
      this.#wanted && !this.#replay && this.#tape.replayOf(this.#wanted.moment, this.match);
    if (replay) this.#setReplay(replay);
  }

  #acknowledge() {
    if (this.match?.newest) this.#connection.sendInputs(this.match, now());
  }

  #hear(command, data) {
    if (command === "snapshot") this.match && this.#record(data);
    else if (command === "scene") {
      if (data.match !== this.match?.scene.match) this.#beginMatch();
      this.match = new Match(data, this.match, this.#connection.level);
    } else if (command === "board") {
      this.#leader = data.rows[0]?.[1];
      fill(this.#board, boardRows(data));
      fitNames(this.#board);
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

  #beginMatch() {
    [this.#tape, this.#followed] = [new Tape(), { id: null, for: LEADER_SECONDS }];
    if (!this.#replay) this.#stage.reset();
    this.#showHud({});
  }

  #showHud(hud) {
    const { moment } = hud;
    if (moment?.replay && moment.tick !== this.#hud.moment?.tick)
      this.#wanted = { moment, since: performance.now() };
    this.#hud = hud;
    this.#showCaption();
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
    useNames({ room, event });
    // When a heat ends, the server moves its onlookers to another, which may not be the one wanted.
    const isAstray = room && group !== null && !room.code.endsWith(`/${group + 1}`);
    if (room && !isAstray) return this.#show(room);
    if (group === null) return this.#connection.send("watch-room", { code });
    if (!event) return this.#connection.send("follow-event", { code });
    if (isRunning(event.rounds.at(-1)?.[group] ?? []) && event.phase === "playing")
      this.#connection.send("watch", { group });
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
