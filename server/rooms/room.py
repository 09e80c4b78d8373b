"""A room: seats, onlookers and, while they play, a match. One that waits has no world at all.

People are put into a room and taken out of it by `server.sessions.placement` alone.
"""

import itertools
import logging
from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from game.lookalikes import Names
from game.names import bot_name
from netcode.protocol.display import Standing, TeamStanding
from netcode.protocol.notices import Member, Phase, RoomFacts, RoomView
from server.refusal import RefusedError, checked_name
from server.rooms import styles
from server.rooms.match import Match
from server.rooms.modes import Setup
from server.rooms.round_match import RoundMatch
from server.rooms.seat import Occupant, Seat
from server.rooms.services import Services

log = logging.getLogger(__name__)


class Room:
    match_kind: ClassVar[type[Match]] = RoundMatch
    comes_first = False  # when the server cannot keep up

    def __init__(self, services: Services, code: str, setup: Setup) -> None:
        self.code, self.setup = code, setup
        self.seats: dict[int, Seat] = {}
        self.occupants: dict[Occupant, Seat | None] = {}  # in the order of their coming
        self.match: Match | None = None
        self.results: tuple[Standing, ...] = ()
        self._team_results: tuple[TeamStanding, ...] = ()
        self._finer: dict[int, str] = {}
        self._services = services
        self._names = Names()
        self._view: RoomView | None = None

    @property
    def capacity(self) -> int:
        """A game with fewer seats than there are people turns nobody out."""
        mode = self.match.mode if self.match else self._services.modes.mode(self.setup.mode)
        return max(mode.seats, len(self.seats))

    @property
    def phase(self) -> Phase:
        return "playing" if self.match else "results" if self.results else "lobby"

    @property
    def is_attended(self) -> bool:
        """One that is not rests, at no cost."""
        return any(occupant.is_connected for occupant in self.occupants)

    @property
    def is_ending(self) -> bool:
        return bool(self.match and self.match.is_ending)

    def waits_for(self, seat: Seat | None) -> bool:
        """Whether others can do nothing until this person does."""
        return False

    def facts(self) -> RoomFacts:
        return RoomFacts(self.code, self.setup.mode, self.phase, len(self.seats), self.capacity)

    def view(self) -> RoomView:
        """The same object until something changes."""
        self._view = self._view or self._describe()
        return self._view

    def records(self) -> tuple[Standing, ...]:
        """The first list that has any: best times for each choice, then the arena's lives."""
        lives = [self.setup.mode] if self.match_kind.endless else []
        boards = [*map(self.setup.board, self.setup.choices), *lives]
        return next(filter(None, map(self._services.records.standings, boards)), ())

    def make_seat(self, occupant: Occupant, name: str) -> Seat:
        """For a newcomer. Raises RefusedError, having changed nothing."""
        raise RefusedError("ERR_GAME_HAS_STARTED")

    def add(self, occupant: Occupant, seat: Seat | None) -> None:
        self.occupants[occupant] = seat
        if seat:
            seat.occupant = occupant
            self.mark_away(seat, occupant.away)
            self.restyle(seat, is_new=True)

    def remove(self, occupant: Occupant) -> None:
        if seat := self.occupants.pop(occupant):
            self._vacate(seat)

    def add_bot(self) -> None:
        self.restyle(self._new_seat(bot_name(self._names), bot=True))

    def restyle(self, seat: Seat, is_new: bool = False) -> None:
        """Nobody changes colour in the middle of a round."""
        match = self.match
        is_fixed = match and not match.endless and seat.id in match.seats
        if not is_fixed:
            styles.deal(seat, self.seats.values(), may_swap=not match)
            if match and is_new:
                match.lives.show_style(seat)
        self._seats_changed()

    def remove_seat(self, seat: Seat) -> None:
        """Of one that has no occupant any more."""
        if self.match and seat.id in self.match.seats:
            self.match.exit(seat)
        del self.seats[seat.id]
        self._names.discard(seat.name)
        self._seats_changed()

    def rename_seat(self, seat: Seat, name: str) -> None:
        name = checked_name(name, Names(s.name for s in self.seats.values() if s is not seat))
        self._names.discard(seat.name)
        self._names.add(name)
        seat.name = name
        self.results = tuple(replace(r, name=name) if r.id == seat.id else r for r in self.results)
        if self.match:
            self.match.lives.show_name(seat)
        self._seats_changed()

    def mark_away(self, seat: Seat, away: bool) -> None:
        if seat.away != away:
            seat.away = away
            if self.match:
                self.match.inputs.release(seat)
                self.match.lives.show_presence(seat)
            self._seats_changed()

    def start(self) -> None:
        for seat in self.seats.values():
            if seat.occupant and seat.occupant.style not in (None, seat.shown_style):
                styles.deal(seat, self.seats.values(), may_swap=True)
        self.match, self.results = self.match_kind(self._services, self.setup, self._line_up()), ()
        self._services.scheduler.add(self)
        self._changed()

    def step(self) -> None:
        if self.match:
            self.match.step()
            if self.match.finished:
                self.finish(self.match.results or ())

    def set_slowed(self, slowed: bool) -> None:
        if self.match:
            self.match.inputs.at_once = slowed

    def finish(self, results: tuple[Standing, ...]) -> None:
        self.stop(results)

    def stop(self, results: tuple[Standing, ...] = ()) -> None:
        match, self.match, self.results = self.match, None, results
        self._finer = match.finer if match and results else {}
        self._team_results = match.team_results if match else ()
        self._services.scheduler.remove(self)
        self._changed()  # first, so that the gateways let go of the match
        if match:
            match.close()

    def lose_mode(self) -> None:
        """A reloaded mod no longer has the mode that this room plays."""
        log.error("No mod has the mode %s any more: its rules stay", self.setup.mode)

    def _line_up(self) -> list[Seat]:
        """The order in which a match spawns the seats."""
        return list(self.seats.values())

    def _free_ids(self) -> Iterator[int]:
        """The lowest first, since an id is also a colour; but none that the results name."""
        departed = self.match.departed if self.match else ()
        taken = {*self.seats, *departed, *(row.id for row in self.results)}
        return (id_ for id_ in itertools.count(1) if id_ not in taken)

    def _new_seat(self, name: str, bot: bool = False, extra: bool = False) -> Seat:
        is_full = len(self.seats) >= self.capacity and not extra
        if is_full or (self.match and not self.match.has_space):
            raise RefusedError("ERR_ROOM_FULL", seats=self.capacity)
        seat = Seat(next(self._free_ids()), name, bot)
        self.seats[seat.id] = seat
        self._names.add(name)
        if self.match:
            self.match.enter(seat)
        if not bot:
            log.info("%s joined %s (id %d, %d there)", name, self.code, seat.id, len(self.seats))
        return seat

    def _vacate(self, seat: Seat) -> None:
        self.remove_seat(seat)
        log.info("%s left %s (id %d, %d there)", seat.name, self.code, seat.id, len(self.seats))

    def _seats_changed(self) -> None:
        self._changed()

    def _changed(self) -> None:
        self._view = None
        for occupant in list(self.occupants):
            occupant.refresh()

    def _members(self) -> tuple[Member, ...]:
        seats = sorted(self.seats.items())
        return tuple(
            Member(id_, s.name, s.bot, s.away, style=s.style, wins=s.wins) for id_, s in seats
        )

    def _describe(self) -> RoomView:
        return RoomView(
            code=self.code,
            mode=self.setup.mode,
            phase=self.phase,
            endless=self.match_kind.endless,
            seats=self.capacity,
            choices=self.setup.choices,
            results=self.results,
            members=self._members(),
            finer=self._finer if self.results else {},
            teams=self._team_results if self.results else (),
        )
