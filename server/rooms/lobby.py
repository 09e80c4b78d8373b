"""A room with a lobby, whose owner picks the game and starts each round."""

from collections.abc import Mapping

import msgspec

from netcode.protocol.notices import RoomView
from server.refusal import RefusedError
from server.rooms.coded_room import CodedRoom
from server.rooms.seat import Seat


class LobbyRoom(CodedRoom):
    @property
    def owner(self) -> Seat | None:
        """Whoever has been here longest, so ownership passes on by itself."""
        able = (seat for occupant, seat in self.occupants.items() if occupant.has_lobby)
        return next(filter(None, able), None)

    def change(self, name: str | None, choices: Mapping[str, str], public: bool | None) -> None:
        """What is None stays as it is."""
        modes = self._services.modes
        kept = self.setup.choices if name in (None, self.setup.mode) else {}
        self.setup, self.results = modes.set_up(name or self.setup.mode, {**kept, **choices}), ()
        self.public = self.public if public is None else public
        mode = modes.mode(self.setup.mode)
        while (len(self.seats) > mode.seats or not mode.bots) and self._dismiss_a_bot():
            pass
        self._changed()

    def invite_bot(self) -> None:
        if not self._services.modes.mode(self.setup.mode).bots:
            raise RefusedError("ERR_NO_BOTS")
        self.add_bot()

    def _describe(self) -> RoomView:
        owner = self.owner.id if self.owner else None
        return msgspec.structs.replace(super()._describe(), owner=owner, public=self.public)
