"""A room: seats, onlookers and, while they play, a match. One that waits has no world at all.

People are put into a room and taken out of it by `server.people.placement` alone.
"""

import itertools
import logging
from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from game.common.labels import bot_name
from game.common.lookalikes import Names
from game.engine.ecs.ruleset import Mode
from netcode.protocol.display import Standing, TeamStanding, clock_text
from netcode.protocol.messages import SEAT_SECONDS
from netcode.protocol.notices import Member, Phase, Refusal, RoomFacts, RoomView, Times
from server.matches.base import BaseMatch
from server.matches.context import Setup
from server.matches.match import Match
from server.matches.round_match import RoundMatch
from server.matches.seat import Occupant, Seat, without_removed
from server.person import SERVER, Person
from server.refusal import RefusedError, checked_name
from server.rooms import styles
from server.rooms.match_context import ServerContext
from server.rooms.services import Services

log = logging.getLogger(__name__)


class Room:
    match_kind: ClassVar[type[Match]] = RoundMatch
    comes_first = False  # when the server cannot keep up

    def __init__(self, services: Services, code: str, setup: Setup) -> None:
        self.code, self.setup = code, setup
        self.all_seats: dict[int, Seat] = {}  # in the order of their coming
        self.seats: dict[int, Seat] = {}  # the same, without those of removed people
        self.occupants: dict[Occupant, Seat | None] = {}
        self.match: BaseMatch | None = None
        self._results: tuple[Standing, ...] = ()
        self._ranked: Sequence[Seat] = ()  # the seats that those name, whether or not they are left
        self._team_results: tuple[TeamStanding, ...] = ()
        self._finer: dict[int, str] = {}
        self.times: Times | None = None  # of the last match
        self._services = services
        self._names = Names()
        self._view: RoomView | None = None

    @property
    def capacity(self) -> int:
        """A game with fewer seats than there are people turns nobody out."""
        return max(self.mode.seats, len(self.seats))

    @property
    def mode(self) -> Mode:
        return self.match.mode if self.match else self._services.modes.mode(self.setup.mode)

    @property
    def phase(self) -> Phase:
        return "playing" if self.match else "results" if self._results else "lobby"

    @property
    def results(self) -> tuple[Standing, ...]:
        return without_removed(self._results, self._ranked)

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

    def board(self) -> str:
        """The first list of records that has any: times for each choice, then the arena's lives."""
        modes, scores = self._services.modes, self._services.records.scores
        boards = [modes.board_of_times(self.setup, choice) for choice in self.setup.choices]
        if self.match_kind.endless:
            boards.append(modes.board_of_lives(self.setup))
        return next(filter(scores.standings, boards), "")

    def bars(self, person: Person) -> bool:
        return person.is_removed_from(SERVER)

    def review(self) -> None:
        """Hides the seats and the results of those who are removed, and shows the others'."""
        playing = self.match.ranked_seats() if self.match else ()
        for seat in dict.fromkeys([*self.all_seats.values(), *playing, *self._ranked]):
            if seat.removed != self.bars(seat.person):
                seat.removed = not seat.removed
                self.seats = {id_: each for id_, each in self.all_seats.items() if not each.removed}
                if self.match:
                    self._follow_removal(self.match, seat)
                self._seats_changed()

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
        if not (seat := self.occupants.pop(occupant)):
            return
        if self._keeps(seat):
            seat.occupant = None
            self.mark_away(seat, True)
        else:
            self.remove_seat(seat)
            log.info("%s left %s (id %d, %d there)", seat.name, self.code, seat.id, len(self.seats))

    def add_bot(self) -> None:
        self.restyle(self._new_seat(bot_name(self._names, self.mode.bot_names), None))

    def restyle(self, seat: Seat, is_new: bool = False) -> None:
        """Nobody changes colour in the middle of a round."""
        match = self.match
        is_fixed = match and not match.endless and seat.id in match.seats
        if not is_fixed:
            styles.deal(seat, self.seats.values(), may_swap=not match)
            if match and is_new:
                match.show_style(seat)
        self._seats_changed()

    def remove_seat(self, seat: Seat) -> None:
        """Of one that has no occupant any more."""
        if self.match and seat.id in self.match.seats:
            self.match.exit(seat)
        del self.all_seats[seat.id]
        self.seats.pop(seat.id, None)
        self._names.discard(seat.name)
        self._seats_changed()

    def rename_seat(self, seat: Seat, name: str) -> None:
        others = (each.name for each in self.all_seats.values() if each is not seat)
        name = checked_name(name, Names(others))
        self._names.discard(seat.name)
        self._names.add(name)
        seat.name = name
        self._results = _renamed(self._results, seat)
        if self.match:
            self.match.results = self.match.results and _renamed(self.match.results, seat)
            self.match.show_anew(seat)
        self._seats_changed()

    def mark_away(self, seat: Seat, away: bool) -> None:
        if seat.away != away:
            seat.away = away
            if self.match:
                self.match.show_presence(seat)
            self._seats_changed()

    def start(self) -> None:
        for seat in self.seats.values():
            if seat.occupant and seat.occupant.style not in (None, seat.shown_style):
                styles.deal(seat, self.seats.values(), may_swap=True)
        remote = self._services.modes.remote.get(self.setup.mode)
        begin = remote.begin if remote else self.match_kind
        self.match = begin(ServerContext(self._services, self.setup), self._line_up())
        self._results, self._ranked = (), ()
        self._services.scheduler.add(self)
        self._changed()

    def step(self) -> None:
        if self.match:
            self.match.step()
            if self.match.finished:
                self.finish(self.match.results or ())
            elif reason := self.match.lost:
                for occupant in self.occupants:
                    occupant.tell(Refusal(reason))
                self._lose_match(self.match)

    def set_slowed(self, slowed: bool) -> None:
        if self.match:
            self.match.set_slowed(slowed)

    def finish(self, results: tuple[Standing, ...]) -> None:
        self.stop(results)

    def stop(self, results: tuple[Standing, ...] = ()) -> None:
        match, self.match, self._results = self.match, None, results
        self._ranked = match.ranked_seats() if match and results else ()
        self._finer = match.finer if match and results else {}
        best = {id_: clock_text(s, 3) for id_, s in match.best_times.items()} if match else {}
        self.times = Times(best, self._services.modes.options_on(self.setup)) if best else None
        self._team_results = match.team_results if match else ()
        self._services.scheduler.remove(self)
        self._changed()  # first, so that the gateways let go of the match
        if match:
            match.close()

    def lose_mode(self) -> None:
        """A reloaded mod no longer has the mode that this room plays."""
        log.error("No mod has the mode %s any more: its rules stay", self.setup.mode)

    def _lose_match(self, match: BaseMatch) -> None:
        self.stop()

    def _line_up(self) -> list[Seat]:
        """The order in which a match spawns the seats."""
        return list(self.seats.values())

    def _free_ids(self) -> Iterator[int]:
        """The lowest first, since an id is also a colour; but none that the results name."""
        departed = self.match.departed if self.match else ()
        taken = {*self.all_seats, *departed, *(row.id for row in self._results)}
        return (id_ for id_ in itertools.count(1) if id_ not in taken)

    def _new_seat(self, name: str, person: Person | None, extra: bool = False) -> Seat:
        """Without a person, a bot's."""
        is_full = len(self.seats) >= self.capacity and not extra
        if is_full or (self.match and not self.match.has_space):
            raise RefusedError("ERR_ROOM_FULL", seats=self.capacity)
        id_ = next(self._free_ids())
        seat = Seat(id_, name, person=person) if person else Seat(id_, name, bot=True)
        self._add_seat(seat)
        if self.match:
            self.match.enter(seat)
        if person:
            log.info("%s joined %s (id %d, %d there)", name, self.code, seat.id, len(self.seats))
        return seat

    def _add_seat(self, seat: Seat) -> None:
        self.all_seats[seat.id] = self.seats[seat.id] = seat
        self._names.add(seat.name)

    def _keeps(self, seat: Seat) -> bool:
        """Whether a seat stays when its occupant goes."""
        return seat.removed

    def _follow_removal(self, match: BaseMatch, seat: Seat) -> None:
        """A match that never ends keeps a removed person's life as long as a dropped one's."""

        def end_life() -> None:
            if seat.removed and self.match is match and match.seats.get(seat.id) is seat:
                match.exit(seat)

        if seat.removed and match.endless:
            self._services.time_limits.after(SEAT_SECONDS, end_life)
        elif self.seats.get(seat.id) is seat and seat.id not in match.seats:
            match.enter(seat)
        match.show_anew(seat)

    def _seats_changed(self) -> None:
        self._changed()

    def _changed(self) -> None:
        self._view = None
        for occupant in list(self.occupants):
            occupant.refresh()

    def _members(self) -> tuple[Member, ...]:
        return tuple(
            Member(
                id_,
                s.name,
                s.bot,
                s.away,
                style=s.style,
                keeps_colour=styles.keeps_colour(s, self.seats.values()),
                wins=s.person.wins.get(self, 0),
            )
            for id_, s in sorted(self.seats.items())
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
            finer=self._finer if self._results else {},
            times=self.times if self._results else None,
            teams=self._team_results if self._results else (),
        )


def _renamed(rows: tuple[Standing, ...], seat: Seat) -> tuple[Standing, ...]:
    return tuple(replace(row, name=seat.name) if row.id == seat.id else row for row in rows)
