"""A place in a room, and what a room needs of whoever is in it."""

from dataclasses import dataclass
from typing import Protocol

from netcode.protocol.notices import Died, Notice


class Occupant(Protocol):
    """A person, seated or looking on. Neither call waits."""

    key: str
    away: bool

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
    occupant: Occupant | None = None
    team: str = ""
    stand_in: bool = False  # a bot that only its match knows
    away: bool = False
    kicked: bool = False
    entity: int = 0  # while the seat is in a match
    row: int = 0
    death: Died | None = None
    last_score: float = 0.0  # exactly, at the death
