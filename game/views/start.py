"""The start screen: games to play alone, a name and a link to join by, and hosting."""

import re
from collections.abc import Sequence
from functools import partial

from game.client.connection import Connection, solo_games
from game.client.hosting import Hosting
from game.client.net.address import parse_address, split_name
from game.client.problem import Problem
from game.render.shapes import Figure
from game.views.bases.screen import Screen
from game.views.drawing import theme
from game.views.drawing.painter import Box, Layer
from game.views.widgets.app import App
from game.views.widgets.inputs import Button, TextField
from game.views.widgets.wallpaper import paint_wallpaper
from netcode.protocol.commands import Command

JOIN, NETWORK = Box(30, 262, 420, 214), Box(466, 262, 304, 214)
GAMES_SHOWN, SERVERS_SHOWN = 4, 3


class GameTile(Button):
    def __init__(self, app: App, box: Box, mode: str, action: partial[None]) -> None:
        super().__init__(box, lambda: app.translations.mode(mode), action)
        self._picture = app.painter.pictures.of_game(mode)

    def draw_label(self, layer: Layer, colour: int) -> None:
        x, top, width = self.box.middle[0], self.box.top, self.box.width
        if self._picture is None:
            layer.text(self.label()[:1].upper(), x, top + 58, 64, theme.ACCENT, "center")
        else:
            layer.shapes.add(Figure.PICTURE, x, top + 57, 0, self._picture, 1, width / 2 - 6, 51)
        layer.text(self.label(), x, top + 124, 17, colour, "center", width - 12)


class StartScreen(Screen):
    def __init__(self, app: App, typed: str, problem: Problem | None = None) -> None:
        super().__init__(app)
        self.problem = problem
        name, link = split_name(typed)
        self.name = TextField(Box(50, 300, 380, 40), name, str, self._join)
        self.link = TextField(
            Box(50, 372, 380, 40), link, lambda: self.say("start.example"), self._join
        )
        self._page, self._focus = 0, int(bool(name))
        self._built: object = None
        self._build()

    def escape(self) -> None:
        self.app.disconnect()  # gives up a connection that is being tried

    def paint(self) -> None:
        self._build()
        paint_wallpaper(self.app.painter.hud)
        layer, say = self.app.painter.dialog, self.say
        layer.text("ERASER", 30, 40, 46)
        layer.text(say("start.tagline"), 230, 46, 16, theme.QUIET)
        layer.text(say("start.alone"), 32, 88, 15, theme.QUIET)
        for card in JOIN, NETWORK:
            layer.card(card)
        for key, x, y in (
            ("rooms.name", 50, 285),
            ("start.link", 50, 357),
            ("start.found", 486, 285),
        ):
            layer.text(say(key), x, y, 15, theme.QUIET)
        if self.app.finder.is_looking and not self.app.finder.found:
            layer.paragraph(say("start.none_found"), Box(486, 320, 264, 80), 14, theme.QUIET)
        message, colour = self._message()
        layer.paragraph(message, Box(30, 486, 740, 60), 14, colour)

    def _message(self) -> tuple[str, int]:
        say, hosting = self.say, self.app.hosting
        if connection := self.app.connection:
            key = "start.starting" if connection.solo else "start.connecting"
            return say(key, place=connection.address.place), theme.ACCENT
        if self.problem:
            return say.explain(self.problem), theme.DANGER
        if hosting and not hosting.server.running:
            return say("start.host_failed"), theme.DANGER
        if hosting and hosting.url:
            return say("start.hosting", url=hosting.url), theme.GOLD
        return say("start.opening" if hosting else "start.keys"), theme.QUIET

    def _build(self) -> None:
        app, found = self.app, sorted(self.app.finder.found.values())[:SERVERS_SHOWN]
        hosting = app.hosting if app.hosting and app.hosting.server.running else None
        if self._built == (
            state := (found, app.finder.is_looking, self._page, hosting and hosting.url)
        ):
            return
        self._built, self.widgets = state, [self.name, self.link]
        if hosting and hosting.url and not self.link.text:
            self.link.insert(hosting.url)
        self.add_button(Box(50, 424, 184, 40), "start.join", self._join, primary=True)
        self.add_button(Box(246, 424, 184, 40), "rooms.title", partial(self._join, ()))
        modes = solo_games(app.options.loader.catalog)
        pages = -(-len(modes) // GAMES_SHOWN)
        for number, mode in enumerate(modes[self._page % pages * GAMES_SHOWN :][:GAMES_SHOWN]):
            box = Box(30 + 188 * number, 104, 176, 142)
            self.widgets.append(GameTile(app, box, mode, partial(self._solo, mode)))
        if pages > 1:
            self.add_button(Box(700, 68, 70, 30), f"{self._page % pages + 1}/{pages} →", self._turn)
        if not app.finder.is_looking:
            self.add_button(Box(486, 302, 264, 40), "start.look", app.finder.look)
        for number, server in enumerate(found):
            self.add_button(
                Box(486, 302 + 39 * number, 264, 34), server.name, partial(self._pick, server.url)
            )
        self.add_button(
            Box(486, 424, 264, 40), "start.console" if hosting else "start.host", self._host
        )
        self.add_switches(*(Box(88 + 159 * number, 552, 147, 34) for number in range(3)))
        self.add_button(Box(565, 552, 147, 34), "controls.title", app.show_controls)

    def _typed(self) -> str:
        """As NAME@HOST:PORT, which is also accepted in either field."""
        name, link = self.name.text, self.link.text
        if re.search(r"[.:：]", split_name(name)[1]) and split_name(name)[0]:
            return name
        return link if split_name(link)[0] else f"{name}@{link}" if link.strip() else name

    def _join(self, commands: Sequence[Command] | None = None) -> None:
        self.problem = None
        try:
            if not split_name(self._typed())[0]:
                raise Problem("start.no_link" if self.name.text.strip() else "start.no_name")
            address = parse_address(self._typed())
        except Problem as problem:
            self.problem = problem
        else:
            self.app.connect(Connection(address, self.app.options, commands), self._typed())

    def _pick(self, url: str) -> None:
        self.link.select_all()
        self.link.insert(url)
        self._join(())

    def _solo(self, mode: str) -> None:
        self.problem = None
        name = split_name(self._typed())[0] or self.name.text.strip() or self.say("start.you")
        typed = f"{self.name.text}@{self.link.text}"
        self.app.connect(Connection.alone(name, self.app.options, mode), typed)

    def _host(self) -> None:
        self.problem = None
        if self.app.hosting and self.app.hosting.server.running:
            self.app.hosting.open_console()
        else:
            self.app.hosting = Hosting(
                self.app.options.loader.paths, self.app.options.admin_password
            )

    def _turn(self) -> None:
        self._page += 1
