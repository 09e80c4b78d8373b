// One running heat on the projector, over a connection of its own.
import { Connection } from "../net/connection.js";
import { el, fill, setText, styled } from "../ui/dom.js";
import { boardRows } from "../ui/people.js";
import { questionParts } from "../ui/question.js";
import { useModFiles } from "../render/files.js";
import { playSound } from "../render/sound.js";
import { NEUTRAL } from "../net/input_sender.js";
import { Match } from "../net/match.js";
import { drawMinimap } from "../render/scenery.js";
import { TICK_RATE } from "../net/constants.js";
import { Stage } from "../render/stage.js";
import { clockText, say } from "../ui/text.js";

const ACKNOWLEDGE_MS = 200;
const LEADER_SECONDS = 2; // the camera stays at least this long
const now = () => performance.now() / 1000;

export class Monitor {
  match = null;
  #canvas = el("canvas");
  #minimap = el("canvas.minimap", { width: 160, hidden: true });
  #clock = el("span");
  #board = el("ul.people");
  #question = el("section.card.question");
  #stage = new Stage(this.#canvas);
  #connection;
  #leader = null;
  #followed = { id: null, for: LEADER_SECONDS };
  #timer = setInterval(() => this.#acknowledge(), ACKNOWLEDGE_MS);

  constructor(code, group) {
    Object.assign(this, { code, group });
    const title = el("h2", say("event.group", { n: group + 1 }), this.#clock);
    this.node = el(
      "section.heat",
      this.#canvas,
      this.#minimap,
      this.#question,
      el("aside", title, this.#board),
    );
    this.#stage.camera.overhead = true;
    this.#connection = new Connection((command, data) => this.#hear(command, data));
  }

  close() {
    clearInterval(this.#timer);
    this.#connection.close();
  }

  draw(dt) {
    const { match } = this;
    if (!match?.newest) return;
    match.advance(now(), dt, NEUTRAL, true);
    if ((this.#followed.for += dt) > LEADER_SECONDS && this.#followed.id !== this.#leader)
      this.#followed = { id: this.#leader, for: 0 };
    const { backdrop, begins, ends } = match.scene;
    const chase = backdrop.camera === "chase";
    const focus = chase
      ? match.living.find(({ parts }) => parts.Player.id === this.#followed.id)
      : null;
    this.#stage.tagSize = Math.max(12, this.#canvas.clientHeight / 36);
    this.#stage.draw(match, focus, dt);
    this.#minimap.hidden = !chase;
    if (chase) drawMinimap(this.#minimap, match, focus);
    const left = Math.ceil(((match.tick < begins ? begins : ends) - match.tick) / TICK_RATE);
    setText(this.#clock, match.tick < begins ? `${left}…` : clockText(left));
  }

  #acknowledge() {
    if (this.match?.newest) this.#connection.sendInputs(this.match, now());
  }

  #hear(command, data) {
    if (command === "snapshot") this.match?.apply(data, now());
    else if (command === "scene") this.match = new Match(data, this.match);
    else if (command === "board") {
      this.#leader = data.rows[0]?.[1];
      fill(styled(this.#board, { rows: Math.max(10, data.rows.length) }), boardRows(data));
    } else if (command === "hud")
      fill(this.#question, data.question && questionParts(data.question));
    else if (command === "games") useModFiles(data.files);
    else if (command === "sounds") data.names.forEach(playSound);
    else if (command === "place" && !data.room) {
      if (!data.event) this.#connection.send("follow-event", { code: this.code });
      else if (data.event.phase === "playing")
        this.#connection.send("watch", { group: this.group });
    }
  }
}
