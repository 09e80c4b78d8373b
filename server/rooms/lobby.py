"""A room with a lobby, whose owner picks the game and starts each round."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from netcode.protocol.display import Standing
from netcode.protocol.notices import Member, RoomView
from server.matches import teams
from server.matches.seat import Seat, without_removed
from server.person import SERVER
from server.refusal import RefusedError
from server.rooms.coded_room import CodedRoom


class LobbyRoom(CodedRoom):
    _is_cut_short = False  # its owner has ended the match
    _own_mode = ""  # one that no other room can play
    _queue: Sequence[Seat] = ()  # for a game that not all can play at once

    @property
    def owner(self) -> Seat | None:
        """Whoever has been here longest and is not away, so ownership passes on by itself."""
        able = (seat for seat in self.seats.values() if seat.occupant and seat.occupant.has_lobby)
        return min(able, key=lambda seat: seat.away, default=None)

    @property
    def players_missing(self) -> int:
        there = sum(not seat.away for seat in self.seats.values())
        return self.mode.players_missing(max(1, there))

    def waits_for(self, seat: Seat | None) -> bool:
        return not self.match and len(self.occupants) > 1 and seat is self.owner

    def finish(self, results: tuple[Standing, ...]) -> None:
        """It is a win only if someone lost, and a person played it out."""
        match = self.match
        if match and match.has_people and not self._is_cut_short:
            seats = {seat.id: seat for seat in match.ranked_seats()}
            # One who won and is removed gets their win too, in case that is undone.
            for id_ in {*_winners(results), *_winners(without_removed(results, seats.values()))}:
                if id_ in seats:
                    wins = seats[id_].person.wins
                    wins[self] = wins.get(self, 0) + 1
        super().finish(results)

    def cut_short(self) -> None:
        if self.match:
            self._is_cut_short = self._is_cut_short or not self.match.is_ending
            self.match.end_round()

    def start(self) -> None:
        if missing := self.players_missing:
            raise RefusedError("ERR_TOO_FEW_PLAYERS", count=missing)
        if remote := self._services.modes.remote.get(self.setup.mode):
            remote.check_can_begin()
        self._is_cut_short = False
        super().start()

    def change(
        self, name: str | None, choices: Mapping[str, str], public: bool | None, language: str
    ) -> None:
        """What is None stays as it is."""
        modes = self._services.modes
        kept = self.setup.choices if name in (None, self.setup.mode) else {}
        self.setup = modes.set_up(
            name or self.setup.mode, {**kept, **choices}, language=language, own=self._own_mode
        )
        self._results = ()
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

    def _line_up(self) -> list[Seat]:
        """If there are too many, those who have waited longest play, and the others watch."""
        seats, most = super()._line_up(), self.mode.max_players
        if most is None or len(seats) <= most:
            return seats
        queue = [seat for seat in seats if seat not in self._queue]
        queue += (seat for seat in self._queue if seat in seats)
        playing = sorted(queue, key=lambda seat: (seat.away, seat.bot))[:most]
        self._queue = [seat for seat in queue if seat not in playing] + playing
        return [seat for seat in seats if seat in playing]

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
        # The owner does not see a name that the host has removed too.
        kicked = (seat for seat in self.kicked if not seat.person.is_removed_from(SERVER))
        removed = tuple(Member(seat.id, seat.name, False, True) for seat in kicked)
        missing = 0 if self.match else self.players_missing
        return replace(view, owner=owner, public=self.public, removed=removed, missing=missing)


def _winners(results: tuple[Standing, ...]) -> list[int]:
    has_a_loser = any(row.place > 1 for row in results)
    return [row.id for row in results if row.place == 1 and has_a_loser]
