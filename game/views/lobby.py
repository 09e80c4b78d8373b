"""A room's lobby."""

import functools
from collections.abc import Sequence

import numpy as np

from game.common.names import short_name
from game.components import Shape
from game.components.palette import emblem_of
from game.engine.colours import colour_of
from game.render.shapes import Figure
from game.tracks.track import Track
from game.views.bases.room_page import RoomPage
from game.views.drawing import theme
from game.views.drawing.painter import Box, Layer, wrapped
from game.views.drawing.qr import paint_qr
from game.views.games import GamesScreen
from game.views.widgets import hud
from game.views.widgets.hints import how_to_play
from game.views.widgets.styles import style_buttons
from netcode.basics import Array
from netcode.protocol import commands
from netcode.protocol.commands import SetRoom, room_link
from netcode.protocol.display import Controls
from netcode.protocol.notices import Member

INVITATION, PEOPLE, GAME = Box(40, 86, 230, 420), Box(286, 86, 474, 290), Box(286, 388, 474, 118)
MEMBERS_SHOWN = 14
MOST_GAMES_IN_TURN = 6  # with more, the button opens a list


class LobbyScreen(RoomPage):
    def build(self) -> None:
        room, say = self.room, self.say
        game = next((each for each in self.session.lobby.games if each.mode == room.mode), None)
        if self.owns:
            self.add_start("room.start")
        modes = [each.mode for each in self.session.lobby.games]
        options = [(say("room.game"), say.mode(room.mode), self._game(_after(room.mode, modes)))]
        for key, names in game.choices.items() if game else ():
            picked = room.choices.get(key, names[0])
            change = SetRoom(choices={key: _after(picked, names)})
            options.append((say.choice(key), say.choice(key, picked), change))
        if not self.app.is_solo:
            listed = say("room.public" if room.public else "room.private")
            options.append((say("room.access"), listed, SetRoom(public=not room.public)))
        self._controls = game.controls if game else Controls()
        self._options = [
            (_option_box(n, len(options)), f"{a}: {b}") for n, (a, b, _) in enumerate(options)
        ]
        self._team_of = {id_: team for team in room.teams for id_ in team.members}
        members = [each for team in room.teams for each in room.members if each.id in team.members]
        self._members = self.page_of(members or room.members, MEMBERS_SHOWN, 620, 112)
        if own := self._team_of.get(self.session.player_id):
            other = _after(own.name, [team.name for team in room.teams])
            self.add_command(Box(440, 97, 104, 30), "room.change_team", commands.SetTeam(other))
        if self.owns:
            for (box, label), (*_, change) in zip(self._options, options, strict=True):
                if change.mode and len(modes) > MOST_GAMES_IN_TURN:
                    self.add_button(box, label, self._list_games)
                else:
                    self.add_command(box, label, change)
            if game and game.bots and len(room.members) < room.seats:
                self.add_command(Box(630, 97, 114, 30), "room.add_bot", commands.AddBot())
            for number, member in enumerate(self._members):
                if member.id != room.owner:
                    x, y = _member_place(number)
                    self.add_command(Box(x + 184, y - 13, 28, 26), "×", commands.Kick(member.id))
            for last in room.removed[-1:]:
                label = say("room.restore", name=last.name)
                self.add_command(Box(184, 530, 250, 44), label, commands.Restore(last.id))
        self.widgets += style_buttons(self.app, self.session, Box(444, 530, 112, 44))
        self.add_leave()

    def paint_page(self) -> None:
        layer, say, room = self.app.painter.dialog, self.say, self.room
        self.paint_title(say.mode(room.mode), INVITATION, PEOPLE, GAME)
        if self.app.is_solo:  # Nobody else can reach that server.
            self._paint_guide()
        else:
            self._paint_invitation()
        count = say("room.players", count=len(room.members), seats=room.seats)
        layer.text(count, 306, 112, 15, theme.QUIET, most_width=128)
        for number, member in enumerate(self._members):
            self._paint_member(member, *_member_place(number))
        for box, label in () if self.owns else self._options:
            layer.text(label, *box.middle, 15, anchor="center", most_width=box.width)
        self.paint_wait()

    def _list_games(self) -> None:
        self.app.show_view(GamesScreen(self, lambda mode: self.send(self._game(mode))))

    def _game(self, mode: str) -> SetRoom:
        return SetRoom(mode, language=self.say.language)

    def _paint_guide(self) -> None:
        painter, say, mode = self.app.painter, self.say, self.room.mode
        layer, top = painter.dialog, 110
        if track := self._track():
            _paint_track(layer, Box(54, 100, 202, 128), track)
            top = 244
        elif (picture := painter.pictures.of_game(mode)) is not None:
            layer.shapes.add(Figure.PICTURE, INVITATION.middle[0], 164, 0, picture, 1, 101, 64)
            top = 244
        layer.paragraph(say.find(f"about.{mode}") or "", Box(52, top, 206, 100), 17)
        keys = self.app.devices.keyboard
        for line in how_to_play(mode, self._controls, keys, say):
            layer.paragraph(line, Box(52, top + 104, 206, 60), 14, theme.QUIET)
            top += 20 * min(3, len(wrapped(line, 206 / 14))) + 4

    def _track(self) -> Track | None:
        """A solo server has the mods that this game has."""
        choices = self.app.options.loader.catalog.choices_of(self.room.mode)
        picked = (values.get(self.room.choices.get(key, "")) for key, values in choices.items())
        return next((value for value in picked if isinstance(value, Track)), None)

    def _paint_invitation(self) -> None:
        layer, say, room, middle = (
            self.app.painter.dialog,
            self.say,
            self.room,
            INVITATION.middle[0],
        )
        layer.text(say("rooms.code"), middle, 112, 15, theme.QUIET, "center")
        layer.text(room.code, middle, 158, 54, theme.GOLD, "center", 210)
        news = self.session.place.host
        link = room_link(site := news.site or self.session.site, room.code, news.password)
        paint_qr(layer, Box(60, 204, 190, 190), link)
        layer.paragraph(say("room.scan"), Box(52, 410, 206, 44), 14, theme.QUIET)
        layer.text(site.partition("://")[2], middle, 470, 15, anchor="center", most_width=210)

    def _paint_member(self, member: Member, x: float, y: float) -> None:
        layer, own = self.app.painter.dialog, member.id == self.session.player_id
        layer.panel(
            Box(x - 2, y - 15, 216, 30), theme.ACCENT if own else theme.FIELD, 0.25 if own else 0.7
        )
        style, team = self.session.style_of(member.id), self._team_of.get(member.id)
        colour = hud.colour_of_seat(member.id, style, self.room.teams)
        layer.shapes.add(emblem_of(style), x + 16, y, 9, colour)
        if team:
            layer.text(self.say(team.name), x + 180, y, 12, colour, "right", 44)
        name = short_name(member.name, self.session.names) if team else member.name
        name += " ★" if member.id == self.room.owner else ""
        name += f" ({member.wins})" * bool(member.wins)
        layer.text(
            name,
            x + 34,
            y,
            15,
            theme.QUIET if member.away else theme.TEXT,
            most_width=102 if team else 148,
        )


@functools.lru_cache(1)
def _centre_line(track: Track) -> Array:
    return np.array([complex(*point) for point in track.centre_line()])


def _paint_track(layer: Layer, box: Box, track: Track) -> None:
    line = _centre_line(track)
    low, high = (complex(end(line.real), end(line.imag)) for end in (np.min, np.max))
    zoom = min((box.width - 30) / (high - low).real, (box.height - 30) / (high - low).imag)
    at = (line - (low + high) / 2) * zoom + complex(*box.middle)
    way = np.roll(at, -1) - at
    layer.panel(box, colour_of(track.ground))
    for half_width, colour in (6, track.kerb), (4.5, track.road):
        tint = colour_of(colour)
        layer.shapes.add_many(
            Figure.LINE, at.real, at.imag, half_width, tint, 1, way.real, way.imag
        )
    layer.shapes.add(Shape.BALL, at[0].real, at[0].imag, 4, theme.TEXT)


def _after(name: str, names: Sequence[str]) -> str:
    return names[(names.index(name) + 1) % len(names)] if name in names else name


def _member_place(number: int) -> tuple[float, float]:
    return 304 + number % 2 * 226, 152 + number // 2 * 33


def _option_box(number: int, count: int) -> Box:
    across, down = (2, 2) if count <= 4 else (3, 2) if count <= 6 else (-(-count // 3), 3)
    width, height = 452 / across, 104 / down
    return Box(
        302 + number % across * width,
        398 + number // across * height,
        width - 10,
        min(height - 6, 40 if across == 2 else 34),
    )
