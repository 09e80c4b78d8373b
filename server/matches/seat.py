"""A place in a room, and what a room needs of whoever is in it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol

from game.components.palette import default_style
from netcode.protocol.display import Standing, Style
from netcode.protocol.notices import Died, Notice
from netcode.protocol.ranking import without
from server.person import BOT, Person


class Occupant(Protocol):
    """A person, seated or looking on. Neither call waits."""

    person: Person
    away: bool
    dropped_at: float  # by the clock of time limits
    style: Style | None  # the one that they would like

    @property
    def address(self) -> str: ...

    @property
    def is_connected(self) -> bool: ...

    @property
    def has_lobby(self) -> bool:
        """Their client can show a lobby, and a refusal."""

    def tell(self, notice: Notice) -> None: ...

    def refresh(self) -> None:
        """Something has changed about where they are."""


@dataclass(eq=False)
class Seat:
    id: int
    name: str
    bot: bool = False
    person: Person = field(default_factory=lambda: Person(BOT))
    occupant: Occupant | None = None
    team: str = ""
    style: Style | None = None  # None for that of its id
    stand_in: bool = False  # a bot that only its match knows
    away: bool = False
    removed: bool = False  # as `Room.review` last found its person
    entity: int = 0  # while the seat is in a match
    row: int = 0
    death: Died | None = None
    last_score: float = 0.0  # exactly, at the death

    @property
    def shown_style(self) -> Style:
        return self.style or default_style(self.id)

    @property
    def label(self) -> str:
        """A removed person plays a round out unsteered and unnamed, in case that is undone."""
        return "" if self.removed else self.name


def without_removed(rows: Iterable[Standing], seats: Iterable[Seat]) -> tuple[Standing, ...]:
    return without(rows, {seat.id for seat in seats if seat.removed})
