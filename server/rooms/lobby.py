"""A room with a lobby, whose owner picks the game and starts each round."""

from collections.abc import Mapping

from msgspec.structs import replace

from netcode.protocol.display import Standing
from netcode.protocol.notices import RoomView
from server.refusal import RefusedError
from server.rooms import teams
from server.rooms.coded_room import CodedRoom
from server.rooms.seat import Seat


class LobbyRoom(CodedRoom):
    _cut_short = 0  # the number of the last match that its owner ended

    @property
    def owner(self) -> Seat | None:
        """Whoever has been here longest and is not away, so ownership passes on by itself."""
        able = (seat for occupant, seat in self.occupants.items() if seat and occupant.has_lobby)
        return min(able, key=lambda seat: seat.away, default=None)

    def waits_for(self, seat: Seat | None) -> bool:
        return not self.match and len(self.occupants) > 1 and seat is self.owner

    def finish(self, results: tuple[Standing, ...]) -> None:
        """It is a win only if someone lost, and a person played it out."""
        counts = self.match and self.match.has_people and self.match.number != self._cut_short
        if counts and any(row.place > 1 for row in results):
            for row in results:
                if row.place == 1 and row.id in self.seats:
                    self.seats[row.id].wins += 1
        super().finish(results)

    def cut_short(self) -> None:
        if self.match:
            self._cut_short = self.match.number
            self.match.world.end_round()

    def undo_removal(self, removal_id: int) -> None:
        self.removed.undo(removal_id)
        self._changed()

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

    def change_team(self, seat: Seat, team: str) -> None:
        mode = self._services.modes.mode(self.setup.mode)
        if self.match:
            raise RefusedError("ERR_GAME_HAS_STARTED")
        if team not in mode.teams:
            raise RefusedError(
                "ERR_CHOICE_NOT_FOUND", key="team", name=team, names=", ".join(mode.teams) or "–"
            )
        others = (each for each in self.seats.values() if each is not seat and not each.bot)
        if sum(each.team == team for each in others) >= mode.seats / len(mode.teams):
            raise RefusedError("ERR_TEAM_FULL")
        seat.team = team
        self._changed()

    def _changed(self) -> None:
        if not self.match:
            for seat in self.seats.values():
                seat.team = "" if seat.bot else seat.team  # they go where they are needed
            teams.deal(self.seats.values(), self._services.modes.mode(self.setup.mode).teams)
        super()._changed()

    def _describe(self) -> RoomView:
        view, owner = super()._describe(), self.owner.id if self.owner else None
        if self.phase == "lobby":
            mode = self._services.modes.mode(self.setup.mode)
            view = replace(view, teams=teams.team_standings(self.seats.values(), mode, {}))
        return replace(view, owner=owner, public=self.public, removed=self.removed.members())
