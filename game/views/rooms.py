"""The menu of rooms: join one by its code or from the list, or make one."""

import time
from functools import partial

from game.client.net.session import Session
from game.client.problem import Problem
from game.views.bases.page import Page
from game.views.drawing import theme
from game.views.drawing.painter import Box
from game.views.games import GamesScreen
from game.views.widgets.app import App
from game.views.widgets.inputs import TextField
from game.views.widgets.styles import style_buttons
from netcode.protocol.commands import ARENA, CreateRoom, JoinRoom, ListRooms

LEFT, RIGHT = Box(40, 86, 350, 420), Box(410, 86, 350, 420)
LIST_SECONDS = 2
GAMES_SHOWN, ROOMS_SHOWN = 6, 7


class RoomsScreen(Page):
    def __init__(self, app: App, session: Session) -> None:
        self._name = TextField(Box(62, 132, 306, 44), session.name, str, self._join)
        self._code = TextField(Box(62, 218, 196, 44), "", lambda: "BCDF", self._join)
        self._list_at = 0.0
        super().__init__(app, session)
        self._focus = 1

    def content(self) -> object:
        return self.session.lobby.games, self.session.lobby.rooms

    def build(self) -> None:
        self.widgets += self._name, self._code
        self.add_button(Box(270, 218, 98, 44), "start.join", self._join, primary=True)
        games = [
            (self.say.mode(g.mode), partial(self._create, g.mode)) for g in self.session.lobby.games
        ]
        if len(games) > GAMES_SHOWN:
            games[GAMES_SHOWN - 1 :] = [("rooms.all_games", partial(self._list_games))]
        for number, (label, action) in enumerate(games):
            box = Box(62 + number % 2 * 159, 318 + number // 2 * 58, 147, 46)
            self.add_button(box, label, action)
        for number, room in enumerate(
            self.page_of(self.session.lobby.rooms, ROOMS_SHOWN, 738, 112)
        ):
            name = self.say("rooms.arena") if room.code == ARENA else room.code
            count = room.players if room.code == ARENA else f"{room.players}/{room.seats}"
            label = f"{name}  ·  {self.say.mode(room.mode)}  ·  {count}"
            self.add_button(
                Box(432, 138 + number * 51, 306, 41), label, partial(self._join, room.code)
            )
        self.widgets += style_buttons(self.app, self.session, Box(648, 530, 112, 44))
        self.add_button(Box(40, 530, 130, 44), "rooms.disconnect", self.escape)

    def escape(self) -> None:
        self.app.disconnect()

    def on_update(self, delta_time: float) -> None:
        if time.monotonic() > self._list_at:
            self._list_at = time.monotonic() + LIST_SECONDS
            self.session.command(ListRooms())

    def paint_page(self) -> None:
        layer, say = self.app.painter.dialog, self.say
        self.paint_title(say("rooms.title"), LEFT, RIGHT)
        for key, x, y in (
            ("name", 62, 112),
            ("code", 62, 198),
            ("create", 62, 296),
            ("public", 432, 112),
        ):
            layer.text(say(f"rooms.{key}"), x, y, 15, theme.QUIET)

    def _join(self, code: str = "") -> None:
        if code := code or self._code.text.strip():
            self.send(JoinRoom(code[:200], self._name.text[:200]))
        else:
            self._problem = Problem("rooms.no_code")

    def _list_games(self) -> None:
        self.app.show_view(GamesScreen(self, self._create))

    def _create(self, mode: str) -> None:
        self.send(CreateRoom(mode, self._name.text[:200], self.say.language))
