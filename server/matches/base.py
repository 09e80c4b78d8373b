"""What a room knows of a match, whether its world is on this server or in a browser."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from typing import ClassVar

from netcode.basics import TICK_RATE
from netcode.protocol.commands import Draw
from netcode.protocol.display import Moment, Standing, TeamStanding
from server.matches import teams
from server.matches.context import Context
from server.matches.seat import Seat

FIRST_STAND_IN = 0x8000  # past the id of any room's seat
OUTRO_TICKS = 3 * TICK_RATE // 2  # after a round is decided, to see how it ended
BROKEN = "ERR_GAME_BROKEN"  # a reason for losing a match that would only come again


class BaseMatch(ABC):
    endless: ClassVar[bool]  # as mods and clients are told

    def __init__(self, context: Context, seats: Iterable[Seat]) -> None:
        self.context, self.setup = context, context.setup
        self.number, self.mode = context.new_number(), context.mode()
        self.seats = {seat.id: seat for seat in seats}
        teams.deal(self.seats.values(), self.mode.teams)
        self.departed: dict[int, Seat] = {}  # those who left, and keep a place in the results
        self.results: tuple[Standing, ...] | None = None  # once the match is decided
        self.team_results: tuple[TeamStanding, ...] = ()
        self.merits: dict[int, float] = {}  # the exact scores behind the results, by seat
        self.finer: dict[int, str] = {}  # scores, where those of the results hide a gap
        self.best_times: dict[int, float] = {}  # in this match, by seat
        self.lost: str | None = None  # why it cannot go on, as a refusal's reason

    @property
    def has_space(self) -> bool:
        return True

    @property
    def finished(self) -> bool:
        return False

    @property
    def has_people(self) -> bool:
        return not all(seat.bot or seat.removed for seat in self.seats.values())

    @property
    def countdown(self) -> float:
        """Seconds until play begins, as far as this server knows."""
        return 0

    @property
    def moment(self) -> Moment | None:
        """As with the next, only if this server knows."""
        return None

    @property
    def leader(self) -> str | None:
        """The player or the team that is alone in front."""
        return None

    @property
    def faulty_mods(self) -> Collection[str]:
        return ()

    @property
    @abstractmethod
    def is_ending(self) -> bool: ...

    def ranked_seats(self) -> list[Seat]:
        """With the removed, whose results are kept in case that is undone."""
        return [*self.seats.values(), *self.departed.values()]

    def renumber(self) -> None:
        """Clients then take it for a new match, and set their clocks afresh."""
        self.number = self.context.new_number()

    def enter(self, seat: Seat) -> None:
        """A seat has been added to the room. A latecomer watches until the next round."""
        return

    def restart(self, seat: Seat) -> None:
        """A player asks for a new life. There is one, unless the mode gives more."""
        return

    def declare_done(self, seat: Seat) -> None:
        return

    def reload(self) -> None:
        """Takes up reloaded mods."""
        return

    @abstractmethod
    def step(self) -> None: ...

    @abstractmethod
    def exit(self, seat: Seat) -> None: ...

    @abstractmethod
    def tap(self, seat: Seat, x: float, y: float) -> None: ...

    @abstractmethod
    def answer(self, seat: Seat, question: int, given: int | str) -> None: ...

    @abstractmethod
    def draw(self, seat: Seat, stroke: Draw) -> bool:
        """False if the drawing is full."""

    @abstractmethod
    def skip(self, sheet: int | None, turn: int | None) -> None: ...

    @abstractmethod
    def end_round(self) -> None:
        """With the standings so far."""

    @abstractmethod
    def set_slowed(self, slowed: bool) -> None: ...

    @abstractmethod
    def show_anew(self, seat: Seat) -> None:
        """After a change of its name, or of whether it is removed."""

    @abstractmethod
    def show_presence(self, seat: Seat) -> None:
        """After it has gone away, or come back."""

    def show_style(self, seat: Seat) -> None:
        """Of a seat that has just entered."""
        return

    @abstractmethod
    def close(self) -> None: ...
