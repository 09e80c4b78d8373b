"""A screen of a room between rounds."""

from game.views.bases.page import Page
from game.views.drawing import theme
from game.views.drawing.painter import Box
from netcode.protocol import commands
from netcode.protocol.notices import RoomView


class RoomPage(Page):
    """It keeps showing the room as it last was in its phase, until the next screen is ready."""

    room: RoomView

    @property
    def owns(self) -> bool:
        return self.room.owner is not None and self.room.owner == self.session.player_id

    def content(self) -> object:
        room = self.session.place.room
        if room and (not hasattr(self, "room") or room.phase == self.room.phase):
            self.room = room
        return self.room, self.session.lobby.games

    def add_leave(self) -> None:
        self.add_command(Box(40, 530, 130, 44), "room.leave", commands.LeaveRoom())

    def add_start(self, label: str) -> None:
        if not self.room.missing:
            self.add_command(Box(570, 530, 190, 44), label, commands.StartRound(), True)

    def paint_wait(self) -> None:
        owner = next((each.name for each in self.room.members if each.id == self.room.owner), None)
        if self.room.missing:
            text = self.say("room.missing", count=self.room.missing)
        elif owner and not self.owns:
            text = self.say("room.waiting", name=owner)
        else:
            return
        self.app.painter.dialog.paragraph(text, Box(560, 532, 200, 44), 14, theme.QUIET)
