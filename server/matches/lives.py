"""The entities that stand for a match's seats: one for each, from a spawn to the next."""

from collections.abc import Iterator

from game.components import (
    Aim,
    Away,
    Bot,
    Input,
    Look,
    Player,
    Respawning,
    Score,
    State,
    Status,
    Team,
    VisibleTo,
)
from game.components.palette import colour_in, emblem_of, player_colour
from game.engine.ecs.component import Component
from game.engine.ecs.ruleset import Mode
from game.engine.world.events import Hit, Spawn
from game.engine.world.simulation import Simulation
from server.matches.inputs import Inputs
from server.matches.seat import Seat


class _DeathHandled(Component):
    pass


class Lives:
    def __init__(
        self, world: Simulation, mode: Mode, seats: dict[int, Seat], inputs: Inputs
    ) -> None:
        self.mode = mode
        self.changes = 0  # counts spawns, leaves, deaths and whatever else a ranking shows
        self.hits: list[Hit] = []  # of this tick
        self._world, self._seats, self._inputs = world, seats, inputs
        self._seat_of: dict[int, Seat] = {}  # by entity

    def seat_of(self, entity: int) -> Seat | None:
        return self._seat_of.get(entity)

    def spawn(self, seat: Seat) -> None:
        world, last_life = self._world, seat.entity
        held = world.store.components_of(last_life).values()
        kept = [each for each in held if getattr(each, "_lasting", False)]
        self.despawn(seat)
        look = Look(colour=colour_in(seat.shown_style), label=seat.label)
        world.set_emblem(seat.id, emblem_of(seat.shown_style))
        parts = [*kept, Bot()] if seat.bot else kept
        with world.store.for_a_player():
            seat.entity = world.spawn(Player(seat.id), Input(), look, *parts)
            seat.row, self._seat_of[seat.entity] = world.store.row_of[seat.entity], seat
            self.equip(seat)
            self._inputs.connect(seat)
            self.show_presence(seat)
            for secret in (world.get(each, VisibleTo) for each in world.store.holders(VisibleTo)):
                if last_life and secret.entity == last_life:
                    secret.entity = seat.entity
            # A handler adds the same components to every life, and means the lasting ones once.
            with world.store.keeping(seat.entity, kept):
                world.emit(Spawn(seat.entity))

    def equip(self, seat: Seat) -> None:
        """With what the mode's declaration gives each player, if they lack it."""
        world, mode, parts = self._world, self.mode, self._world.store.components_of(seat.entity)
        if mode.teams and Look in parts and parts.get(Team) != Team(seat.team):
            world.add(seat.entity, Team(seat.team))
            parts[Look].colour = mode.teams[seat.team]
        for kind, wanted in (Aim, mode.controls.aim), (Score, not mode.score):
            if parts and wanted and kind not in parts:
                world.add(seat.entity, kind())

    def respawn_those_due(self) -> None:
        world = self._world
        for entity in world.store.holders(Respawning):
            seat = self._seat_of.get(entity)
            if seat and seat.death and world.get(entity, Respawning).tick <= world.tick:
                self.spawn(seat)

    def despawn(self, seat: Seat) -> None:
        self._seat_of.pop(seat.entity, None)
        self._world.despawn(seat.entity)
        seat.entity, seat.death = 0, None
        self.changes += 1

    def show_name(self, seat: Seat) -> None:
        self.changes += 1
        if self._world.has(seat.entity, Look):
            self._world.get(seat.entity, Look).label = seat.label

    def show_style(self, seat: Seat) -> None:
        """For a life that began a moment before its player's wish was known."""
        self._world.set_emblem(seat.id, emblem_of(seat.shown_style))
        look = self._world.store.components_of(seat.entity).get(Look)
        if look and look.colour == player_colour(seat.id):  # or else a team or a mod has set it
            look.colour = colour_in(seat.shown_style)

    def show_presence(self, seat: Seat) -> None:
        if not self._world.has(seat.entity, Player):
            return
        self.changes += 1
        if seat.away:
            self._world.add(seat.entity, Away())
        else:
            self._world.remove(seat.entity, Away)

    def replace_deleted(self) -> None:
        world = self._world
        if len(world.rows(Player, Input)) == len(self._seats):
            return
        for seat in self._seats.values():
            if not (world.has(seat.entity, Player) and world.has(seat.entity, Input)):
                world.warn_once("A mod deleted a player, who was given a new life")
                self.spawn(seat)

    def deaths(self) -> Iterator[tuple[Seat, int | None]]:
        """Each seat that has just died, and the row of what hit it."""
        world, hits, self.hits = self._world, self.hits, []
        if not len(rows := world.store.rows((Player, Status), _DeathHandled)):
            return
        killers = {hit.entity: hit.by for hit in hits if not hit.cancelled}
        for entity in world.entities(rows[world.columns(Status).state[rows] == State.DEAD.value]):
            if (seat := self._seat_of.get(entity)) and world.has(entity, Player):
                world.add(entity, _DeathHandled())
                self.changes += 1
                yield seat, world.store.row_of.get(killers.get(entity, 0))
