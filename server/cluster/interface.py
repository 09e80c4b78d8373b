"""What a server knows of other nodes. `Cluster` itself has none; `Node` is the real thing."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from netcode.protocol.notices import RoomFacts
from server.refusal import RefusedError


class Location(NamedTuple):
    """A code that is only reserved has no facts."""

    url: str
    facts: RoomFacts | None


class HeldTournament(NamedTuple):
    facts: RoomFacts
    is_here: bool  # and does not live on another node that has it too
    has_host: bool


class HeldRoom(Protocol):
    def facts(self) -> RoomFacts: ...


class Holdings(Protocol):
    """What a node reads of its own server. Rooms and tournaments are by code."""

    def population(self) -> int: ...

    def coded_rooms(self) -> Mapping[str, HeldRoom]: ...

    def public_rooms(self) -> list[RoomFacts]: ...

    def held_tournaments(self) -> Mapping[str, HeldTournament]: ...

    def featured_at(self) -> float: ...

    def let_go_of_those_elsewhere(self) -> None: ...


class Shared(Protocol):
    """Facts that hold on every node, by name."""

    def facts(self) -> dict[str, object]: ...

    def decode(self, name: str, data: bytes) -> object: ...

    def merge(self, facts: list[object]) -> None:
        """Takes those that stand over this node's own."""


Found = Callable[[Location | None], object]
Refused = Callable[[RefusedError], object]


class Cluster:
    url: str | None = None  # this node's, in a cluster
    draining = False

    def urls(self) -> tuple[str, ...]:
        """Of a few of the others."""
        return ()

    def is_alive(self, url: str) -> bool:
        return False

    def less_loaded(self) -> str | None:
        """The node that the next room should go to, unless that is this one."""
        return None

    def public_rooms(self) -> list[RoomFacts]:
        return []

    def events(self) -> list[RoomFacts]:
        return []

    def featured_after(self, moment: float) -> str | None:
        """The node where a host last turned to an event, if that was later than this."""
        return None

    def reserved_code(self) -> str | None:
        """One that no other node will use. None where there is no way to tell."""
        return None

    def lives_elsewhere(self, code: str) -> bool:
        """Of an event that this node has too, as all have the default one."""
        return False

    def locate(self, code: str, then: Found, otherwise: Refused) -> None:
        """Asks which other node has a code. The answer may come later, between two ticks."""
        then(None)

    def codes_changed(self) -> None: ...
