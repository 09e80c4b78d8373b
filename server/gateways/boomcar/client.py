"""One boom car client, and how entrants look to it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from netcode.legacy import boomcar
from netcode.protocol.notices import Notice, Refusal
from server.sessions.session import Session
from server.tournaments.heat import Heat
from server.tournaments.tournament import Tournament


class Socket(Protocol):
    """A Socket.IO client. Nothing here ever waits."""

    id: str
    address: str

    @property
    def congested(self) -> bool: ...

    def emit(self, kind: boomcar.Kind, message: bytes) -> None: ...

    def close(self) -> None: ...


@dataclass(eq=False)
class Client:
    socket: Socket
    on_refresh: Callable[["Client"], None]
    session: Session = field(init=False)
    has_lobby: bool = False
    held: set[str] = field(default_factory=set)  # the controls that are down
    heat: Heat | None = None  # the one whose start it was last told of
    last_round: object = None  # an admin's: the one whose ranking it was last told
    roster: dict[int, str] = field(default_factory=dict)  # as it was last told

    def sync(self, command: str, **fields: object) -> None:
        self.socket.emit("sync", boomcar.encode("sync", {"command": command, **fields}))

    def refuse(self, reason: str, echo: object = None) -> None:
        self.socket.emit("error", boomcar.encode("error", {"reasonKey": reason}, echo))

    def tell(self, notice: Notice) -> None:
        if isinstance(notice, Refusal):
            self.refuse(notice.reason_key)
            if notice.final:
                self.socket.close()

    def refresh(self) -> None:
        self.on_refresh(self)


def identity(event: Tournament, entrant_id: int) -> dict[str, object]:
    """The documentation says `player_id`, and the original client reads `playerId`."""
    session = event.roster.session_of(entrant_id)
    wire = session and session.wire
    player = wire.socket.id if isinstance(wire, Client) else f"entrant-{entrant_id}"
    return {"player_id": player, "playerId": player}


def member(event: Tournament, entrant_id: int, rank: int) -> dict[str, object]:
    entrant = event.roster.get(entrant_id)
    return {
        "nickname": entrant.name if entrant else "",
        **identity(event, entrant_id),
        "rank": rank,
    }


def members(event: Tournament) -> list[dict[str, object]]:
    """Those who have not left. `rank` is their latest place, or 0 before they have one."""
    view = event.view()
    places = {e.id: e.place for played in view.rounds for g in played for e in g if e.place}
    places |= {row.id: row.place for row in view.standings}
    return [member(event, e.id, places.get(e.id, 0)) for e in event.roster if e.present]


def broadcast(heat: Heat, data: dict[str, object], but: Client | None = None) -> None:
    """To the group's boom car clients. One that is behind with its reading misses the chatter."""
    message, vital = boomcar.encode("sync", data), data["command"] == "game-end"
    for session in heat.sessions:
        wire = session.wire
        if isinstance(wire, Client) and wire is not but and (vital or not wire.socket.congested):
            wire.socket.emit("sync", message)
