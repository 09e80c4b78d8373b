"""A race that the server simulates, in the boom car API's words."""

from typing import Protocol

from game.api import World
from server.gateways.boomcar.client import Client, Clients
from server.matches.match import Match
from server.matches.seat import Seat
from server.tournaments.heat import Heat
from server.tournaments.tournament import Tournament


class Telemetry(Protocol):
    """What this protocol needs of the mode whose cars it drives."""

    MODE: str
    TURBO: int  # its bit among the buttons

    def read(
        self, here: World, entity: int
    ) -> tuple[float, float, float, int, float, int, bool] | None:
        """A car's x, y, speed, lap, turn towards the road, bumps, and whether it has finished."""


class Commentary:
    def __init__(
        self, tournament: Tournament, heat: Heat, match: Match, clients: Clients, cars: Telemetry
    ) -> None:
        self._tournament, self._heat, self._match = tournament, heat, match
        self._clients, self._cars = clients, cars
        self._bumps: dict[int, int] = {}  # these three by entrant
        self._places = {entrant: seat.id for entrant, seat in heat.seat_of.items()}
        self._ended: set[int] = set()

    def handle(self, client: Client, entrant: int, command: str) -> dict[str, object]:
        """Returns the car's figures. Collisions and places are the server's to announce."""
        seat, control = self._heat.seat_of[entrant], command.removesuffix("-cancel")
        if command == "game-end":
            self._match.declare_done(seat)
            self._end(entrant, seat)
        elif control not in ("car-collision", "car-ranking"):
            held = client.held
            (held.add if control == command else held.discard)(control)
            wheel, pedal = ("car-right" in held) - ("car-left" in held), "car-straight" in held
            self._match.inputs.hold(
                seat.id, wheel, -pedal, self._cars.TURBO * ("car-turbo" in held)
            )
            return self._announce(command, entrant, seat, but=client)
        return self._figures(entrant, seat)

    def look(self) -> None:
        places = {row.id: row.place for row in self._match.standings()}
        for entrant, seat in self._heat.seat_of.items():
            if not (car := self._cars.read(self._match.world, seat.entity)):
                continue
            *_, bumps, finished = car
            if bumps > self._bumps.get(entrant, 0):
                self._announce("car-collision", entrant, seat)
            self._bumps[entrant] = bumps
            if finished:
                self._end(entrant, seat)
            elif (place := places.get(seat.id, self._places[entrant])) != self._places[entrant]:
                self._places[entrant] = place
                self._announce("car-ranking", entrant, seat)

    def _end(self, entrant: int, seat: Seat) -> None:
        if entrant not in self._ended:
            self._ended.add(entrant)
            rows = (row for row in self._match.standings(exact=True) if row.id == seat.id)
            self._places[entrant] = next((row.place for row in rows), self._places[entrant])
            self._announce("game-end", entrant, seat)

    def _announce(
        self, command: str, entrant: int, seat: Seat, but: Client | None = None
    ) -> dict[str, object]:
        figures = self._figures(entrant, seat)
        self._clients.broadcast(self._heat, {"command": command, **figures}, but)
        return figures

    def _figures(self, entrant: int, seat: Seat) -> dict[str, object]:
        figures = self._clients.identity(self._tournament, entrant) | {
            "rank": self._places[entrant]
        }
        if not (car := self._cars.read(self._match.world, seat.entity)):
            return figures
        x, y, speed, lap, turn, *_ = car
        position = {"x": round(x, 1), "y": round(y, 1), "z": 0}
        return figures | {
            "position": position,
            "speed": round(speed, 1),
            "lap": lap,
            "turn": round(turn, 3),
        }
