"""The live arena, which stays on show behind every screen of a connection."""

import math
import time
from collections import deque

import numpy as np

from game.client.net.session import Session, Stick
from game.common.names import short_name
from game.components import Boost, Heading, Motor, Velocity
from game.render.camera import Camera
from game.render.strokes import lines_of
from game.systems.client.perspective import SwitchableRender
from game.views.drawing import theme
from game.views.drawing.painter import Box
from game.views.widgets import hud
from game.views.widgets.app import App
from netcode.basics import VIEW_HEIGHT
from netcode.protocol.notices import RoundEnded

WARNING_SECONDS, RESULTS_SECONDS, FIGURES_SECONDS = 8, 5, 0.25


class Arena:
    def __init__(self, app: App, session: Session) -> None:
        self.session = session
        self.stick = Stick()
        self.shows_figures = False
        self.began_at = self._painted_at = time.perf_counter()
        self.deaths = 0
        self.covered_from: float = VIEW_HEIGHT  # by a question, or by the pen's tools
        self._sketched: object = None
        self._app = app
        self.camera = Camera()
        self._render = SwitchableRender(app.painter.arena.shapes, self.camera)
        self._render.find_sprite = app.painter.pictures.sprite_of
        self._frames: deque[float] = deque(maxlen=30)
        self._figures: tuple[float, list[tuple[str, str]]] = 0, []
        self._results: tuple[float, RoundEnded] = 0, RoundEnded(())
        self._warnings: deque[tuple[float, str]] = deque(maxlen=3)

    @property
    def engine_speed(self) -> float | None:
        here, own = self.session.shown.world, self.session.shown.world.own or 0
        if not (here.has(own, Motor) and here.has(own, Velocity)):
            return None
        return math.hypot(here.get(own, Velocity).x, here.get(own, Velocity).y)

    @property
    def player_on_sheet(self) -> complex:
        place = complex(*self.session.shown.camera)
        if self._render.in_perspective:
            return complex(self._render.view.project(np.array([place]), 0)[0][0])
        return place * self.camera.turn + self.camera.shift

    @property
    def _is_framed(self) -> bool:
        """Where the view follows the player, a wider one would be an advantage."""
        follows = self.session.shown.world.backdrop.camera == "follow"
        return follows and not self._render.in_perspective

    def to_map(self, on_sheet: complex) -> complex:
        return (self._render.view if self._render.in_perspective else self.camera).to_map(on_sheet)

    def paint(self, with_hud: bool = True) -> None:
        now = time.perf_counter()
        dt, self._painted_at = now - self._painted_at, now
        self._frames.append(dt)
        self._paint_world(dt)
        layer, session, say = self._app.painter.hud, self.session, self._app.translations
        if self._is_framed:
            hud.paint_frame(layer)
        if with_hud:
            hud.paint_board(layer, session, say)
            hud.paint_minimap(layer, session)
            hud.paint_values(layer, session, say)
            hud.paint_clock(layer, session)
            self._paint_results(now)
            if news := session.shown.hud.announcement:
                hud.paint_banner(layer, say(news.text, **news.blanks), 70, theme.GOLD)
            elif session.shown.hud.ended:
                hud.paint_banner(layer, say("hud.round_over"), 70, theme.GOLD)
        self._paint_warnings(now)
        if self.shows_figures:
            if now > self._figures[0]:
                frame = sum(self._frames) / len(self._frames)
                self._figures = now + FIGURES_SECONDS, hud.link_figures(session, frame, say)
            hud.paint_figures(layer, self._figures[1])

    def show_tap(self, point: complex) -> None:
        self._render.show_tap(point)

    def _paint_world(self, dt: float) -> None:
        render, session, layer = self._render, self.session, self._app.painter.arena
        render.world = session.shown.world
        self._aim(dt)
        steers = session.shown.controls.stick and not session.shown.controls.wheel
        render.stick = complex(self.stick.x, self.stick.y) * steers
        render.aim, sketch = self.stick.aim, session.shown.sketch
        if self._sketched != (sketch, sketch.version):
            self._sketched, render.drawing = (sketch, sketch.version), lines_of(sketch.strokes)
        if session.shown.hits:
            session.shown.hits.clear()
            render.show_hit(complex(*session.shown.camera))
        render.process(dt)
        layer.shift, layer.turn = self.camera.shift, self.camera.turn
        if render.in_perspective and (
            look := (backdrop := session.shown.world.backdrop).perspective
        ):
            uniforms = render.view.uniforms(backdrop, look, self.camera.spare)
            self._app.painter.draw_solids(uniforms, render.fixed, render.moving)
            layer.shift, layer.turn = 0j, 1 + 0j
        names = session.names
        for tag in render.tags:
            text = short_name(tag.text, names) if tag.text in names else tag.text
            layer.edged_text(text, complex(tag.x, tag.y), 12, tag.colour)
        for caption in render.captions:
            layer.centred(self._app.translations(caption.text), *caption[1:])
        for sound in {*render.sounds, *session.shown.sounds}:
            self._app.play_sound(sound)
        render.sounds.clear()
        session.shown.sounds.clear()

    def _aim(self, dt: float) -> None:
        here, chosen, place = (
            self.session.shown.world,
            self._app.preferences,
            complex(*self.session.shown.camera),
        )
        parts = here.store.components_of(self.session.shown.spectator.focus or 0)
        heading = parts[Heading].angle if Heading in parts else None
        self._render.in_perspective = bool(here.backdrop.perspective and not chosen.flat)
        self.camera.spare = 0j if self._is_framed else self._app.painter.spare
        if not self._render.in_perspective:
            self.camera.aim(here.backdrop, place, heading, chosen.north_up, dt, self.covered_from)
            if here.tiles and here.backdrop.camera == "follow":
                self.camera.stay_on(here.backdrop)
            return
        motor, boost = parts.get(Motor, Motor()), parts.get(Boost, Boost())
        rushing = motor.boosting or (boost.factor > 1 and boost.until > here.tick)
        followed = heading if here.backdrop.camera == "chase" else None
        self._render.view.aim(place, followed, motor.skidding, rushing, dt)

    def _paint_results(self, now: float) -> None:
        if self.session.shown.round_results:
            self._results = now + RESULTS_SECONDS, self.session.shown.round_results.pop()
        until, ended = self._results
        rows, teams = ended.rows, ended.teams
        if now < until:
            own = [row for row in rows[3:] if row.id == self.session.player_id]
            rows, layer = (*rows[:3], *own), self._app.painter.hud
            box = Box(270, 56, 260, 50 + 21 * len(rows))
            layer.panel(box, theme.VOID, 0.75)
            title = self._app.translations.winning_team(teams) or self._app.translations(
                "hud.round_over"
            )
            layer.text(title, 400, 76, 17, theme.GOLD, "center", 250)
            hud.paint_standings(
                layer,
                self._app.translations,
                Box(278, 96, 244, 0),
                rows,
                self.session.player_id,
                14,
                self.session.style_of,
                teams,
            )

    def _paint_warnings(self, now: float) -> None:
        say, layer = self._app.translations, self._app.painter.hud
        self.session.warnings += self.session.refusals
        self.session.refusals.clear()
        while self.session.warnings:
            text = say.explain(self.session.warnings.popleft())
            print(text, flush=True)
            self._warnings.append((now + WARNING_SECONDS, text))
        lines = [text for until, text in self._warnings if now < until]
        if self.session.reconnecting:
            lines.insert(0, say("net.reconnecting"))
        for number, text in enumerate(lines):
            hud.paint_banner(layer, text, 536 - 34 * number, theme.GOLD)
