"""The start screen: one field, and Join, Rooms and Solo."""

from collections.abc import Sequence

from game.client.address import parse_address, split_name
from game.client.connection import Connection
from game.client.problem import Problem
from game.views import theme
from game.views.app import App
from game.views.painter import Box
from game.views.screen import Screen
from game.views.wallpaper import paint_wallpaper
from game.views.widgets import TextField
from netcode.protocol.commands import Command

CARD = Box(170, 236, 460, 258)


class StartScreen(Screen):
    def __init__(self, app: App, typed: str, problem: Problem | None = None) -> None:
        super().__init__(app)
        self.problem = problem
        self.field = TextField(
            Box(198, 288, 404, 48), typed, lambda: self.say("start.example"), self._join
        )
        self.widgets.append(self.field)
        self.add_button(Box(198, 352, 126, 48), "start.join", self._join, primary=True)
        self.add_button(Box(337, 352, 126, 48), "rooms.title", lambda: self._join(commands=()))
        self.add_button(Box(476, 352, 126, 48), "start.solo", self._solo)
        self.add_switches(Box(198, 516, 126, 34), Box(337, 516, 126, 34))
        self.add_button(Box(476, 516, 126, 34), "controls.title", app.show_controls)

    def escape(self) -> None:
        self.app.disconnect()  # gives up a connection that is being tried

    def paint(self) -> None:
        paint_wallpaper(self.app.painter.hud)
        layer = self.app.painter.dialog
        layer.text("ERASER", 400, 124, 84, anchor="center")
        layer.text(self.say("start.tagline"), 400, 196, 18, theme.QUIET, "center")
        layer.card(CARD)
        layer.text(self.say("start.prompt"), 198, 266, 15, theme.QUIET)
        message, colour = self.say("start.keys"), theme.QUIET
        if connection := self.app.connection:
            key = "start.starting" if connection.solo else "start.connecting"
            message, colour = self.say(key, place=connection.address.place), theme.ACCENT
        elif self.problem:
            message, colour = self.say.explain(self.problem), theme.DANGER
        layer.paragraph(message, Box(190, 416, 420, 66), 14, colour)

    def _join(self, commands: Sequence[Command] | None = None) -> None:
        self.problem = None
        try:
            address = parse_address(self.field.text)
        except Problem as problem:
            self.problem = problem
        else:
            self.app.connect(Connection(address, self.app.options, commands), self.field.text)

    def _solo(self) -> None:
        self.problem = None
        name = split_name(self.field.text)[0] or self.say("start.you")
        self.app.connect(Connection.alone(name, self.app.options), self.field.text)
