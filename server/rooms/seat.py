"""A place in a room, and what a room needs of whoever is in it."""

from dataclasses import dataclass
from typing import Protocol

from game.palette import default_style
from netcode.protocol.display import Style
from netcode.protocol.notices import Died, Notice


class Occupant(Protocol):
    """A person, seated or looking on. Neither call waits."""

    key: str
    away: bool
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
    occupant: Occupant | None = None
    team: str = ""
    style: Style | None = None  # None for that of its id
    wins: int = 0
    stand_in: bool = False  # a bot that only its match knows
    away: bool = False
    kicked: bool = False
    entity: int = 0  # while the seat is in a match
    row: int = 0
    death: Died | None = None
    last_score: float = 0.0  # exactly, at the death

    @property
    def shown_style(self) -> Style:
        return self.style or default_style(self.id)
