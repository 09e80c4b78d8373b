"""The boom car clients, and how entrants look to them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from game.engine.ecs.timers import Timer
from netcode.legacy import boomcar
from netcode.protocol.notices import Notice, Refusal
from server.people.session import Session
from server.tournaments.heat import Heat
from server.tournaments.tournament import Tournament
from server.transport.ports import Socket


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
    reminder: Timer = field(default_factory=Timer)  # of a roster that waits for the budget

    def sync(self, command: str, **fields: object) -> int:
        """Returns the size of what was sent."""
        self.socket.emit("sync", message := boomcar.encode("sync", {"command": command, **fields}))
        return len(message)

    def refuse(self, reason: str, echo: object = None) -> None:
        self.socket.emit("error", boomcar.encode("error", {"reasonKey": reason}, echo))

    def tell(self, notice: Notice) -> None:
        if isinstance(notice, Refusal):
            self.refuse(notice.reason_key)
            if notice.final:
                self.socket.close()

    def refresh(self) -> None:
        self.on_refresh(self)


class Clients(dict[str, Client]):
    """By their people's keys, which entrants have too."""

    def identity(self, tournament: Tournament, entrant_id: int) -> dict[str, object]:
        """The documentation says `player_id`, and the original client reads `playerId`."""
        entrant = tournament.roster.get(entrant_id)
        client = self.get(entrant.key) if entrant else None
        player = client.socket.id if client else f"entrant-{entrant_id}"
        return {"player_id": player, "playerId": player}

    def member(self, tournament: Tournament, entrant_id: int, rank: int) -> dict[str, object]:
        entrant = tournament.roster.get(entrant_id)
        name = entrant.name if entrant else ""
        return {"nickname": name, **self.identity(tournament, entrant_id), "rank": rank}

    def members(self, tournament: Tournament) -> list[dict[str, object]]:
        """Those who have not left. `rank` is their latest place, or 0 before they have one."""
        view, present = tournament.view(), (each for each in tournament.roster if not each.left)
        places = {e.id: e.place for played in view.rounds for g in played for e in g if e.place}
        places |= {row.id: row.place for row in view.standings}
        return [self.member(tournament, each.id, places.get(each.id, 0)) for each in present]

    def broadcast(self, heat: Heat, data: dict[str, object], but: Client | None = None) -> None:
        """To the group's boom car clients. One that is behind with its reading misses chatter."""
        message, vital = boomcar.encode("sync", data), data["command"] == "game-end"
        for occupant in heat.occupants:
            client = isinstance(occupant, Session) and self.get(occupant.person.key)
            if client and client is not but and (vital or not client.socket.congested):
                client.socket.emit("sync", message)
