"""The game screen."""

import time

from arcade import key

from game.client.devices.cursor import Cursor
from game.components import Look
from game.render.shapes import Figure
from game.views.bases.arena_screen import ArenaScreen
from game.views.bases.screen import SHORTCUT
from game.views.drawing import theme
from game.views.menu import MenuScreen
from game.views.widgets import hud, pen
from game.views.widgets.app import App
from game.views.widgets.arena import Arena
from game.views.widgets.hints import how_to_play
from game.views.widgets.inputs import TextField
from game.views.widgets.question import QuestionCard
from netcode.basics import VIEW_HEIGHT
from netcode.protocol import commands

HINT_SECONDS = 12
BURST_SECONDS = 0.8  # between a death and the dialog, to see what happened


class PlayScreen(ArenaScreen):
    def __init__(self, app: App, arena: Arena) -> None:
        super().__init__(app, arena)
        self._dead_for = 0.0
        self._card: QuestionCard | None = None
        self._pen: pen.Pen | None = None
        self.cursor = Cursor()

    @property
    def is_typing(self) -> bool:
        return isinstance(self.focused, TextField)

    def escape(self) -> None:
        self.app.is_busy = False
        self.switch_to(MenuScreen)

    def on_update(self, delta_time: float) -> None:
        session = self.session
        if session.shown.controls.taps and not (session.shown.controls.stick or session.watching):
            self._tap(self.cursor.follow(session.shown.world, self.arena.stick, delta_time))
        self._follow_tools()
        is_over = session.shown.death and not (session.watching or session.shown.respawning)
        self._dead_for = self._dead_for + delta_time if is_over else 0
        if self._dead_for > BURST_SECONDS:
            self.arena.deaths += 1
            self.app.show_game_over()

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if any(each.box.holds(self.app.painter.to_sheet(x, y)) for each in self.widgets):
            self.app.is_busy = False
            super().on_mouse_press(x, y, button, modifiers)
            if self._card and self._card.question.typed:
                self._focus = 0  # After Send, the keys are for the field again.
            return
        self.app.clicked_at, self.app.is_busy = time.monotonic(), True
        if self.session.watching:
            self.session.shown.spectator.switch(self.session.shown.world, 1)
        elif self._pen:
            point = self.app.painter.to_sheet(x, y)
            self._pen.press(point, self.arena.to_map(point))
        elif self.session.shown.controls.taps:
            self.cursor.place = None
            self._tap(self.arena.to_map(self.app.painter.to_sheet(x, y)))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        if self._pen:
            self._pen.move(self.arena.to_map(self.app.painter.to_sheet(x, y)))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.session.shown.sketch.lift()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if self._pen and symbol == key.Z and modifiers & SHORTCUT:
            self._pen.undo()
        if self.session.watching and symbol in (key.LEFT, key.RIGHT):
            self.session.shown.spectator.switch(
                self.session.shown.world, 1 if symbol == key.RIGHT else -1
            )
        if key.KEY_1 <= symbol <= key.KEY_9 and not self.is_typing:
            self.session.answer(symbol - key.KEY_1)
        super().on_key_press(symbol, modifiers)

    def paint(self) -> None:
        self.arena.paint()
        if (place := self.cursor.place) is not None:
            self.app.painter.arena.shapes.add(
                Figure.HOOP, place.real, place.imag, 46, theme.TEXT, 1, 5
            )
        if self._card:
            self._card.paint(self.app.painter.dialog)
        elif self._pen:
            self._pen.paint(self.app.painter.dialog, self.say)
        elif hint := self._hint():
            hud.paint_banner(self.app.painter.hud, hint, 572)

    def _follow_tools(self) -> None:
        session, asked = self.session, self.session.shown.hud.question
        if asked != (self._card and self._card.question):
            self._card = QuestionCard(asked, self.say, session.answer) if asked else None
            self._focus = 0
        self.widgets = self._card.widgets if self._card else []
        self._pen = (self._pen or pen.Pen(session)) if session.shown.has_pen else None
        covered = self._card.top if self._card else pen.TOP if self._pen else VIEW_HEIGHT
        self.arena.covered_from = covered

    def _tap(self, point: complex | None) -> None:
        if point is not None:
            self.session.command(commands.Tap(point.real, point.imag))
            self.arena.show_tap(point)

    def _hint(self) -> str | None:
        session, say = self.session, self.say
        if session.watching:
            here, focus = session.shown.world, session.shown.spectator.focus or 0
            hints = []
            if session.place.seat and not here.own:
                hints.append(say.find(f"late.{session.shown.mode}") or say("hint.late"))
            if session.place.event and session.place.event.has_bye(session.place.entrant):
                hints.append(say("event.has_bye"))
            if focus != here.own and here.has(focus, Look):
                hints.append(say("hint.watching", name=here.get(focus, Look).label))
            return "  ·  ".join(hints) or (say("hint.out") if here.own else None)
        if session.shown.respawning:
            return say("hint.back")
        if self.arena.deaths or time.perf_counter() > self.arena.began_at + HINT_SECONDS:
            return None
        keys = self.app.devices.keyboard
        return "  ·  ".join(how_to_play(session.shown.mode, session.shown.controls, keys, say))
