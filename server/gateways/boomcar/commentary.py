"""A race that the server simulates, in the boom car API's words."""

import cmath

from game.components import Heading, Motor, Position, Velocity
from game.modes.race.driving import TURBO_BUTTON, Car
from game.modes.race.laps import Progress, has_finished
from game.tracks.circuit import Circuit
from server.gateways.boomcar.client import Client, broadcast, identity
from server.rooms.match import Match, Seat
from server.tournaments.heat import Heat
from server.tournaments.tournament import Tournament

AIM_GATES = 8


class Commentary:
    def __init__(self, event: Tournament, heat: Heat, match: Match) -> None:
        self.heat = heat
        self._event, self._match, self._world = event, match, match.world
        self._circuit = Circuit(match.world.backdrop.paths[0].points)
        self._bumps: dict[int, int] = {}  # these three by entrant
        self._places = {entrant: seat.id for entrant, seat in heat.seat_of.items()}
        self._ended: set[int] = set()

    def obey(self, client: Client, entrant: int, command: str) -> dict[str, object]:
        """Returns the car's figures. Collisions and places are the server's to announce."""
        seat, control = self.heat.seat_of[entrant], command.removesuffix("-cancel")
        if command == "game-end":
            self._match.declare_done(seat)
            self._end(entrant, seat)
        elif control not in ("car-collision", "car-ranking"):
            held = client.held
            (held.add if control == command else held.discard)(control)
            wheel, turbo = ("car-right" in held) - ("car-left" in held), "car-turbo" in held
            self._match.steer(seat, wheel, -("car-straight" in held), TURBO_BUTTON * turbo)
            self._announce(command, entrant, seat, but=client)
        return self._figures(entrant, seat)

    def look(self) -> None:
        places = {row.id: row.place for row in self._match.standings()}
        for entrant, seat in self.heat.seat_of.items():
            if not self._is_car(seat):
                continue
            bumps = self._world.get(seat.entity, Motor).bumps
            if bumps > self._bumps.get(entrant, 0):
                self._announce("car-collision", entrant, seat)
            self._bumps[entrant] = bumps
            if has_finished(self._world.get(seat.entity, Progress).score):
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

    def _announce(self, command: str, entrant: int, seat: Seat, but: Client | None = None) -> None:
        broadcast(self.heat, {"command": command, **self._figures(entrant, seat)}, but)

    def _is_car(self, seat: Seat) -> bool:
        """A mod may have taken it apart."""
        parts = self._world.store.components_of(seat.entity)
        return parts.keys() >= {Car, Heading, Motor, Position, Progress, Velocity}

    def _figures(self, entrant: int, seat: Seat) -> dict[str, object]:
        figures = identity(self._event, entrant) | {"rank": self._places[entrant]}
        if not self._is_car(seat):
            return figures
        get, entity = self._world.get, seat.entity
        at, velocity, angle = (
            get(entity, Position),
            get(entity, Velocity),
            get(entity, Heading).angle,
        )
        ahead = self._circuit.at(get(entity, Car).gate + AIM_GATES) - complex(at.x, at.y)
        return figures | {
            "position": {"x": round(at.x, 1), "y": round(at.y, 1), "z": 0},
            "speed": round(abs(complex(velocity.x, velocity.y)), 1),
            "lap": get(entity, Progress).laps + (not has_finished(get(entity, Progress).score)),
            "turn": round(cmath.phase(ahead / cmath.rect(1, angle)), 3),
        }
