// The screen of a match: each frame it reads the pad, sends inputs, and draws.
import { notify } from "../ui/dom.js";
import { Hud } from "../ui/hud.js";
import { keepAboveKeyboard } from "../ui/keyboard.js";
import { Pen } from "../ui/pen.js";
import { BUTTON_KEYS, Pad } from "../ui/pad.js";
import { SCHEMES, STATE } from "../net/constants.js";
import { NEUTRAL } from "../net/input_sender.js";
import { Match } from "../net/match.js";
import { Footprints, footer } from "../render/framing.js";
import { feel, loopMusic, musicVolume, playSound, runEngine } from "../render/sound.js";
import { Stage } from "../render/stage.js";
import { announced, find, say } from "../ui/text.js";

const SILENCE_MS = 4000; // without a snapshot, the connection is taken for dead
const HINT_MS = 9000;
const LINGER_SECONDS = 1.2; // on a death, to see what happened

export class Play {
  match = null;
  news = { values: {} }; // the last `hud` notice
  endless = false;
  seated = false; // in a room, though perhaps too late for this round
  hasBye = false;
  paused = false; // a dialog is open
  frozen = false; // the host has paused play
  #connection;
  #root = document.getElementById("play");
  #pen;
  #drawn = null; // what the last frame was drawn from
  #hasExplainedView = false;
  #footprints = new Footprints();
  #focus = null;
  #lingered = 0;
  #heardAt = 0;
  #beganAt = 0;
  #drawnAt = 0;

  constructor(connection, openMenu) {
    this.#connection = connection;
    this.stage = new Stage(...["stage", "solids"].map((id) => document.getElementById(id)), feel);
    this.#pen = new Pen(
      document.getElementById("paper"),
      (x, y) => this.stage.camera.toMap(x, y),
      (piece) => connection.send("draw", piece),
    );
    const answer = (question, given) => this.#answer(question, given);
    this.hud = new Hud(document.getElementById("hud"), openMenu, answer, this.#pen.tools);
    keepAboveKeyboard(this.#root);
    this.pad = new Pad(document.getElementById("pad"), (x, y) => this.#tap(x, y));
    addEventListener("resize", () => this.#declareView());
    requestAnimationFrame((now) => this.#frame(now));
  }

  get ownIsDead() {
    return this.match?.own?.sent.Status?.state === STATE.DEAD;
  }

  get #watching() {
    return !this.match.own || (this.ownIsDead && !this.endless && !this.match.respawning);
  }

  enter(scene) {
    if (scene.match !== this.match?.scene.match) {
      this.#beganAt = performance.now();
      this.show({ values: {} });
      this.stage.reset();
    }
    this.match = new Match(scene, this.match, this.#connection.level);
    this.#heardAt = performance.now();
    this.pad.layOut(scene.controls);
    this.#declareView();
  }

  show(news) {
    this.news = news;
    if (news.ended) this.match?.end(news.ended);
    this.hud.announce(announced(news));
    this.hud.showQuestion(news.question ?? null);
  }

  apply(snapshot) {
    this.#heardAt = performance.now();
    this.match?.apply(snapshot, this.#heardAt / 1000);
  }

  leave() {
    this.match = null;
    this.pad.release();
  }

  #declareView() {
    this.#connection.send("set-view", { upright: innerHeight > innerWidth });
  }

  #answer(question, given) {
    if (typeof given === "string") this.#connection.send("type-answer", { question, text: given });
    else this.#connection.send("answer", { question, index: given });
    return this.#connection.online && !this.frozen;
  }

  #tap(x, y) {
    if (!this.match?.newest || this.frozen) return;
    if (this.#watching) return this.#watchNext();
    if (!this.match.scene.controls.taps) return;
    const point = this.stage.camera.toMap(x, y);
    this.#connection.send("tap", { x: point.x, y: point.y });
    this.stage.effects.burst(point.x, point.y, 40, 0xffffff, 6);
    playSound("click");
  }

  #watchNext() {
    const { living } = this.match;
    this.#focus = living[(living.indexOf(this.#focus) + 1) % living.length] ?? this.#focus;
    this.#lingered = 0;
  }

  #frame(now) {
    requestAnimationFrame((next) => this.#frame(next));
    const [match, gap] = [this.match, now - this.#drawnAt];
    const dt = Math.min(0.1, gap / 1000);
    this.#drawnAt = now;
    const { Motor, Velocity } = match?.own?.parts ?? {};
    runEngine(!this.frozen && Motor && Velocity && Math.hypot(Velocity.x, Velocity.y));
    loopMusic(match && !this.frozen && this.news.music, musicVolume());
    if (!match) return;
    // A connection is not to blame for the time before it opened, or while this page slept.
    if (!this.#connection.online || this.frozen || gap > SILENCE_MS / 2) this.#heardAt = now;
    if (now - this.#heardAt > SILENCE_MS) this.#connection.retry();
    const drawn = `${match.scene.epoch} ${match.newest} ${innerWidth} ${match.sketch.version}`;
    if (!match.newest || (this.frozen && drawn === this.#drawn)) return;
    this.#drawn = drawn;

    const { camera } = this.stage;
    const player =
      camera.zoom && match.own?.x !== undefined && camera.toScreen(match.own.x, match.own.y);
    const stick = this.paused ? NEUTRAL : this.pad.read(camera, player, this.#watching);
    match.advance(now / 1000, dt, stick, this.#watching);
    this.#connection.sendInputs(match, now / 1000);
    if (!this.#watching) this.#focus = match.own;
    else if (
      !match.living.includes(this.#focus) &&
      (!this.#focus || (this.#lingered += dt) > LINGER_SECONDS)
    )
      this.#watchNext();
    const focus = this.#focus?.path ? this.#focus : null;
    this.#pen.follow(match, now / 1000);
    this.stage.draw(match, focus, dt, this.#obstacles(match.scene));
    if (this.stage.hasFallenBack && !this.#hasExplainedView)
      notify(say("web.flat_view"), 6, "news");
    this.#hasExplainedView ||= this.stage.hasFallenBack;
    this.pad.label(this.news.values);
    this.hud.draw(match, this.news, focus, this.#hint(now, focus));
  }

  /** What a whole map keeps clear of. A hint soon goes, so it counts only where one taps. */
  #obstacles({ backdrop, controls, match }) {
    if (backdrop.camera !== "whole") return [];
    const [{ clientWidth, clientHeight }, { covered }] = [this.#root, this.hud];
    const foot = footer(clientWidth, clientHeight, covered);
    if (this.#root.classList.contains("typing")) return [foot];
    const parts = `.menu, .clock, .values, .board, .keys${controls.taps ? ", .hint" : ""}`;
    const layout = [match, clientWidth, clientHeight, covered > 0].join();
    return [foot, ...this.#footprints.of([...this.#root.querySelectorAll(parts)], layout)];
  }

  #hint(now, focus) {
    const { scene, own } = this.match;
    if (this.#watching) {
      const hints = [
        this.seated && !own && (find(`late.${scene.mode}`) ?? say("hint.late")),
        this.hasBye && say("event.has_bye"),
        focus && focus !== own && say("hint.watching", { name: focus.parts.Look?.label }),
      ];
      return hints.filter(Boolean).join("  ·  ") || (own ? say("hint.out") : "");
    }
    if (this.match.respawning) return say("hint.back");
    if (now - this.#beganAt > HINT_MS || this.paused) return "";
    const scheme = SCHEMES.find((name) => scene.controls[name]);
    if (this.pad.touch)
      return (
        find(`touch.${scene.mode}`) ?? find(`hint.${scene.mode}`) ?? find(`thumbs.${scheme}`) ?? ""
      );
    const buttons = scene.controls.buttons.map(
      (name, index) => name && `${BUTTON_KEYS[index][1]}: ${say(name)}`,
    );
    return [find(`hint.${scene.mode}`) ?? find(`keys.${scheme}`), ...buttons]
      .filter(Boolean)
      .join("  ·  ");
  }
}
