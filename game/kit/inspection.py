"""Looks over a modded world once a second, for slips that raise no error and make nothing happen.
Each note names the mod's line that last gave the entity a component."""

import functools

from game.components import (
    Animation,
    Bar,
    Body,
    Bullet,
    Facing,
    Gravity,
    Input,
    Jump,
    Line,
    Look,
    Picture,
    Player,
    Position,
    Rectangle,
    Ring,
    Speed,
    Text,
    Velocity,
    Wall,
)
from game.engine.advice import advise, no_such_file, place_of_function
from game.engine.ecs.component import Component
from game.engine.ecs.ruleset import SystemEntry, is_built_in
from game.engine.rules.system import rule_of
from game.engine.world.simulation import Simulation
from game.kit.tiles import WIDEST_IN_TILES
from game.systems.movement import Steering

ADD_PHYSICS = "In setup, write add_physics(mod)"
OVERWRITTEN = (
    "Steering sets a player's Velocity anew on each tick, so this change is lost. Change the "
    "Position instead, or leave Speed out and steer with a rule of your own"
)


class Inspection:
    def __init__(self, world: Simulation) -> None:
        self._world = world
        self._systems: dict[str, SystemEntry] = {}
        self._places: dict[int, tuple[float, float]] = {}  # of players who push their stick

    def look(self) -> None:
        if self._world.has_mods:
            self._systems = {each.name: each for each in self._world.running_systems()}
            self._check_what_is_drawn()
            self._check_what_is_solid()
            self._check_what_falls()
            self._check_that_players_move()
            self._watch_velocities()

    def _check_what_is_drawn(self) -> None:
        world, files = self._world, self._world.ruleset.pictures
        for entity in world.store.holders(Picture):
            if (name := world.get(entity, Picture).name) and name not in files:
                world.warn_once(no_such_file("picture", name, files), entity)
        for sized in Picture, Body, Gravity:
            for entity in self._having(sized, without=Look):
                self._note(entity, f"a {sized.__name__} needs a Look for its size", "Look(size=20)")
        for changing in Animation, Facing:
            for entity in self._having(changing, without=Picture):
                self._note(entity, f"{changing.__name__} is for pictures", 'Picture("hero")')
        for kind in Look, Text, Ring, Bar, Line, Rectangle:
            for entity in self._having(kind, without=Position):
                if kind is not Look or not world.has(entity, Player):  # a quiz has such players
                    fault = f"a {kind.__name__} is not drawn without a Position"
                    self._note(entity, fault, "Position(300, 300)")

    def _check_what_is_solid(self) -> None:
        world = self._world
        if "Collision" not in self._systems:
            for bullet in world.store.holders(Bullet)[:1]:
                world.warn_once(
                    "a Bullet is harmless in this game. Give each player a Status(), and in setup "
                    'write mod.add_system(Collision, phase="collision")',
                    bullet,
                )
        walls, tiles = world.store.holders(Wall), world.tiles
        has_solid_tiles = tiles and any(kind.solid for kind in tiles.kinds)
        if not (walls or has_solid_tiles):
            return
        solid = "a Wall" if walls else "a solid tile"
        if "Bouncing" not in self._systems:
            world.warn_once(f"{solid} stops nothing in this game. {ADD_PHYSICS}", *walls[:1])
            return
        for player in self._having(Player, without=Body):
            if world.has(player, Position) and not world.has(player, Gravity):
                self._note(player, f"{solid} stops only what has a Body or Gravity", "Body()")
        for kind in (Body, Gravity) if tiles and has_solid_tiles else ():
            rows, largest = world.rows(kind, Look), WIDEST_IN_TILES * tiles.size / 2 if tiles else 0
            for entity in world.entities(rows[world.columns(Look).size[rows] > largest]):
                world.warn_once(f"tiles stop only what has a size of {largest:g} at most", entity)

    def _check_what_falls(self) -> None:
        for entity in self._having(Jump, without=Gravity):
            self._note(entity, "nothing can jump without Gravity", "Gravity()")
        for entity in self._having(Gravity, without=Velocity):
            self._note(entity, "nothing can fall without a Velocity", "Velocity()")
        if "Falling" not in self._systems:
            for entity in self._world.store.holders(Gravity)[:1]:
                self._world.warn_once(f"nothing falls in this game. {ADD_PHYSICS}", entity)

    def _check_that_players_move(self) -> None:
        """Of those who have pushed their stick for a second, and are where they were."""
        world, before, self._places = self._world, self._places, {}
        for player in world.entities(world.rows(Player, Input, Position)):
            if world.get(player, Input).length and world.round_time >= 0:
                at = world.get(player, Position)
                self._places[player] = at.x, at.y
                if before.get(player) == self._places[player]:
                    self._say_why_still(player)

    def _say_why_still(self, player: int) -> None:
        world = self._world
        if "Movement" not in self._systems and world.has(player, Velocity):
            world.warn_once(f"nothing moves this player. {ADD_PHYSICS}", player)
        elif "Steering" in self._systems and not world.has(player, Velocity):
            self._note(player, "a player cannot move without a Velocity", "Velocity()")
        elif "Steering" in self._systems and not (
            world.has(player, Speed) or self._has_own_steering
        ):
            self._note(player, "a player cannot steer without a Speed", "Speed(300)")

    @property
    def _has_own_steering(self) -> bool:
        others = (each for each in self._entries if not is_built_in(each.kind))
        return any(each.phase == "control" for each in others)

    @property
    def _entries(self) -> list[SystemEntry]:
        return list(self._systems.values())

    def _watch_velocities(self) -> None:
        """Only what runs between Steering and Movement can speed a steered player up."""
        world, names = self._world, list(self._systems)
        steering = self._systems.get("Steering")
        if not (steering and steering.kind is Steering and "Movement" in names):
            return
        in_time = self._entries[names.index("Steering") : names.index("Movement")]
        # What has Gravity keeps its speed up and down, so a spring may change that.
        steered = world.entities(world.store.rows((Input, Speed, Velocity), without=Gravity))
        for velocity in (world.get(each, Velocity) for each in steered):
            vars(velocity)["_on_write"] = functools.partial(self._check_write, velocity, in_time)
        for entry in self._entries:
            rule = rule_of(entry.kind)
            if rule and entry not in in_time and not is_built_in(entry.kind):
                needed = [each.kind for each in rule.components if not each.optional]
                is_for_them = any(all(world.has(e, kind) for kind in needed) for e in steered)
                if is_for_them and rule.writes(Velocity):
                    world.warn_once(f"{place_of_function(rule.function)}: {OVERWRITTEN}")

    def _check_write(
        self, velocity: Velocity, in_time: list[SystemEntry], field: str, value: float
    ) -> None:
        system = self._world.system
        is_fine = system in in_time or (system and is_built_in(system.kind))
        if not is_fine and abs(value) > abs(getattr(velocity, field)):
            advise(OVERWRITTEN)

    def _having(self, kind: type[Component], without: type[Component]) -> list[int]:
        """It makes no table, which every client would have to be told of."""
        store = self._world.store
        if without in store.tables and store.has_any(kind):
            return self._world.entities(store.rows((kind,), without))
        return store.holders(kind)

    def _note(self, entity: int, fault: str, missing: str) -> None:
        self._world.warn_once(f"{fault}. Add {missing}", entity)
