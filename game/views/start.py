"""The start screen: one field, Join and Solo."""

import time
from typing import TYPE_CHECKING

import numpy as np

from game.client.address import parse_address, split_name
from game.client.problem import Problem
from game.client.visit import Visit
from game.components import Shape
from game.palette import BULLET_COLOUR
from game.systems.shapes import Figure
from game.views import theme
from game.views.painter import Box
from game.views.screen import Screen
from game.views.widgets import TextField
from netcode.basics import VIEW_HEIGHT, VIEW_WIDTH

if TYPE_CHECKING:
    from game.views.window import GameWindow

CARD = Box(170, 236, 460, 258)
SPARKS = 36


class StartScreen(Screen):
    def __init__(self, app: "GameWindow", typed: str, problem: Problem | None = None) -> None:
        super().__init__(app)
        self.problem = problem
        self.field = TextField(
            Box(198, 288, 404, 48), typed, lambda: self.say("start.example"), self._join
        )
        self.widgets.append(self.field)
        self.add_button(Box(198, 352, 194, 48), "start.join", self._join, primary=True)
        self.add_button(Box(408, 352, 194, 48), "start.solo", self._solo)
        self.add_switches(Box(270, 516, 122, 34), Box(408, 516, 122, 34))
        random = np.random.default_rng(5)
        self._starts = random.random((2, SPARKS)) * 1000
        self._speeds = random.uniform(15, 70, (2, SPARKS)) * random.choice((-1, 1), (2, SPARKS))

    def escape(self) -> None:
        self.app.end_visit()  # gives up a connection that is being tried

    def paint(self) -> None:
        self._paint_backdrop()
        layer = self.app.painter.dialog
        layer.text("ERASER", 400, 124, 84, anchor="center")
        layer.text(self.say("start.tagline"), 400, 196, 18, theme.QUIET, "center")
        layer.panel(CARD, theme.PANEL, 0.94, corner=16)
        layer.frame(CARD, theme.BORDER, corner=16)
        layer.text(self.say("start.prompt"), 198, 266, 15, theme.QUIET)
        message, colour = self.say("start.keys"), theme.QUIET
        if visit := self.app.visit:
            key = "start.starting" if visit.solo else "start.connecting"
            message, colour = self.say(key, place=visit.address.place), theme.ACCENT
        elif self.problem:
            message, colour = self.say.explain(self.problem), theme.DANGER
        layer.paragraph(message, Box(190, 416, 420, 66), 14, colour)

    def _paint_backdrop(self) -> None:
        layer = self.app.painter.hud
        layer.panel(Box(0, 0, VIEW_WIDTH, VIEW_HEIGHT), 0x0A0F20, corner=0)
        for at in range(0, VIEW_WIDTH + 1, 100):
            layer.shapes.add(Figure.LINE, at, 0, 0.5, theme.BORDER, 0.35, dy=VIEW_HEIGHT)
            layer.shapes.add(Figure.LINE, 0, at, 0.5, theme.BORDER, 0.35, dx=VIEW_WIDTH)
        layer.shapes.add(Figure.GLOW, 400, 125, 300, theme.ACCENT, 0.22)
        sides = np.array([[VIEW_WIDTH + 100], [VIEW_HEIGHT + 100]])
        x, y = (self._starts + self._speeds * time.monotonic()) % sides - 50
        dx, dy = self._speeds * -0.45
        layer.shapes.add_many(Shape.SPARK, x, y, 4, BULLET_COLOUR, 0.55, dx, dy)

    def _join(self) -> None:
        self.problem = None
        try:
            address = parse_address(self.field.text)
        except Problem as problem:
            self.problem = problem
        else:
            self.app.begin_visit(Visit(address, self.app.options), self.field.text)

    def _solo(self) -> None:
        self.problem = None
        name = split_name(self.field.text)[0] or self.say("start.you")
        self.app.begin_visit(Visit.alone(name, self.app.options, "eraser"), self.field.text)
