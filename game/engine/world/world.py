"""The running world, as a system sees it."""

import inspect
import logging
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, cast

import msgspec
import numpy as np

from game.common.labels import printable
from game.engine.advice import advise, calling_files, check_takes, no_such_file
from game.engine.ecs.component import Component
from game.engine.ecs.esper_context import FIRST_ENTITY, is_a_row, no_such_entity
from game.engine.ecs.resources import Resource, Resources
from game.engine.ecs.ruleset import Ruleset, Settings
from game.engine.ecs.store import Store
from game.engine.ecs.table import Columns
from game.engine.ecs.timers import Timer, Timers
from game.engine.media.mod_file import BUILT_IN_MUSIC, BUILT_IN_SOUNDS
from game.engine.world.backdrops import checked_backdrop, fitted
from game.engine.world.canvas import Canvas
from game.engine.world.drawing import Drawing
from game.engine.world.history import no_history
from game.engine.world.hud import Hud
from game.engine.world.level import Level
from game.engine.world.memories import Memories
from game.engine.world.questions import Questions
from game.engine.world.records import Replay, ReplaysWanted, replayed, timed
from game.engine.world.sounds import Sounds
from netcode.basics import TICK_RATE, Array
from netcode.protocol.display import (
    MOST_INTEREST,
    Backdrop,
    HudValue,
    Moment,
    NumberTable,
)
from netcode.protocol.tiles import NOTHING_SOLID, SOLID, TileGrid, TileKind

log = logging.getLogger(__name__)
Part = TypeVar("Part")
Entity = TypeVar("Entity", bound=int | None)
Event = TypeVar("Event")
Held = TypeVar("Held", bound=Resource)
Chosen = TypeVar("Chosen", bound=Settings)
Integer = int | np.integer
MOST_TABLES = 4


class TeamScores(dict[str, int]):
    def __missing__(self, name: str) -> int:
        raise KeyError(
            f"there is no team {name!r}. add_mode has these: {', '.join(self) or 'none'}"
        )

    def __setitem__(self, name: str, score: int) -> None:
        if name not in self:
            self.__missing__(name)
        super().__setitem__(name, score)


class World:
    """Entities, time and randomness. Get it from `world()`."""

    def __init__(self, store: Store, seed: int | None, on_server: bool) -> None:
        self._store, self._parts_of = store, store.context.entities.get
        self._ruleset = Ruleset()
        self._random = np.random.default_rng(seed)
        self._on_server = on_server
        self._backdrop = Backdrop()
        self._level: Level | None = None  # on the server
        self._tiles: TileGrid | None = None  # on both sides
        self._tables: dict[str, NumberTable] = {}
        self._canvas, self._resources = Canvas(), Resources()
        self._own: int | None = None
        self._history = no_history()  # A match keeps it, so a client has none.
        self._hud, self._sounds, self._memories = Hud(), Sounds(), Memories({})
        self._questions, self._timers, self._drawing = Questions(), Timers(), Drawing()
        self._team_scores: dict[str, int] = {}
        self._warned: set[str] = set()
        self._emblems: dict[int, int] = {}  # by player id
        self._leavers: dict[int, dict[type, Any]] = {}  # their components, for scripts
        self._round_began = 0
        self._round_ticks: int | None = None  # its time limit
        self._round_over = self._is_starting = self._has_play_begun = False

    @property
    def tick(self) -> int:
        """Counts up 120 times a second."""
        return self._store.tick

    @property
    def time(self) -> float:
        """`tick` in seconds. It is the same on the server and in a prediction."""
        return self._store.tick / TICK_RATE

    @property
    def round_time(self) -> float:
        """Seconds since the round began: below 0 during a countdown."""
        return (self._store.tick - self._round_began) / TICK_RATE

    @property
    def time_left(self) -> float:
        """Seconds until the round's time is up: infinite if it has no limit. For the server."""
        return (self._round_ticks or math.inf) / TICK_RATE - self.round_time

    @property
    def endless(self) -> bool:
        """True in the public arena, where people come, go and restart at any time. False in a
        room's round, which each player plays once. For the server."""
        return self._ruleset.endless

    @property
    def random(self) -> np.random.Generator:
        """Seeded by `--seed`. For the server: a client cannot predict it."""
        return self._random

    @property
    def on_server(self) -> bool:
        return self._on_server

    @property
    def own(self) -> int | None:
        """On a client, its player's entity."""
        return self._own

    @property
    def canvas(self) -> Canvas:
        """For client systems to draw on."""
        return self._canvas

    @property
    def backdrop(self) -> Backdrop:
        """The map. A mode sets it when a round starts."""
        return self._backdrop

    @backdrop.setter
    def backdrop(self, backdrop: Backdrop) -> None:
        self._backdrop = fitted(checked_backdrop(backdrop), self._tiles)

    @property
    def level(self) -> Level:
        """For the server."""
        if self._level is None:
            raise RuntimeError("there is no level. On RoundStart, call world().load_level(...)")
        return self._level

    def load_level(
        self, lines: str | Iterable[str], legend: Mapping[str, TileKind], size: int = 40
    ) -> Level:
        """Makes the map of tiles, one for each letter. Each is `size` pixels wide."""
        level = Level(lines, legend, size)
        for kind in level._grid.kinds:
            if kind.picture and kind.picture not in self._ruleset.pictures:
                advise(no_such_file("picture", kind.picture, self._ruleset.pictures))
        self._lay(level._grid, level)
        return level

    @property
    def team_scores(self) -> dict[str, int]:
        """By team's name. Change them to score."""
        return self._team_scores

    def set_table(self, name: str, rows: Iterable[Iterable[float]]) -> None:
        """Gives clients numbers that stay the same for a round, such as a track's centre line."""
        table = msgspec.convert([[float(each) for each in row] for row in rows], NumberTable)
        if len(set(map(len, table))) > 1:
            raise ValueError(f"the rows of the table {name!r} differ in length")
        if len(tables := self._tables | {str(name): table}) > MOST_TABLES:
            raise ValueError(f"a world holds {MOST_TABLES} tables, so {name!r} does not fit")
        self._tables = tables

    def table(self, name: str) -> tuple[tuple[float, ...], ...]:
        if name == SOLID:
            return cast(NumberTable, self._tiles.solid) if self._tiles else NOTHING_SOLID
        if name not in self._tables:
            raise KeyError(
                f"{name} is unknown: call world().set_table({name!r}, ...) on RoundStart"
            )
        return self._tables[name]

    def spawn(self, *components: object) -> int:
        return self._store.spawn(components)

    def despawn(self, entity: int) -> None:
        """Removes an entity at once. One that is already gone is no error."""
        self._store.despawn(_checked(entity))

    def add(self, entity: int, *components: object) -> None:
        """Attaches components, each in the place of any other of its class."""
        held = self._store.components_of(_checked(entity))
        if not held and entity in self._leavers:
            self._leavers[entity] |= {type(each): each for each in components}
            return
        for each in components:
            if held.get(type(each)) is each:
                name = type(each).__name__
                advise(
                    f"this is the entity's own {name}, which changes with it, so adding it does "
                    "nothing. To remember one, keep copy.copy() of it"
                )
        self._store.add(entity, components)

    def remove(self, entity: int, kind: type) -> None:
        self._store.remove(_checked(entity), kind)

    def has(self, entity: int, kind: type) -> bool:
        if type(entity) is not int or entity < FIRST_ENTITY:
            _checked(entity)
        return kind in self._parts_of(entity, ()) and entity not in self._store.context.doomed

    def get(self, entity: int, kind: type[Part]) -> Part:
        if type(entity) is not int:
            _checked(entity)
        if (parts := self._parts_of(entity)) and kind in parts:
            component: Part = parts[kind]
            return component
        if kind in self._leavers.get(entity, ()):
            return cast(Part, self._leavers[entity][kind])
        if entity not in self._store.row_of:
            raise KeyError(no_such_entity(entity))
        if issubclass(kind, Resource):
            raise KeyError(f"no entity has a resource. Write world().resource({kind.__name__})")
        raise KeyError(f"this entity has no {kind.__name__}. Add one, or ask has() first")

    def resource(self, kind: type[Held]) -> Held:
        """This round's one of that class, which is made when it is first asked for."""
        return self._resources.get(kind)

    def rows(self, kind: type[Component], *more: type[Component]) -> Array:
        """The rows, in every component's columns, of the entities that have all of these."""
        if self._is_starting and kind.__name__ == "Player":
            advise("there are no players yet in RoundStart. Use Spawn for each, or PlayStart")
        return self._store.rows((kind, *more))

    def columns(self, kind: type[Component]) -> Columns:
        """Spawning may move the arrays, so take them from this object each time."""
        return (self._store.tables.get(kind) or self._store.table(kind)).columns

    def entities(self, rows: Array) -> list[int]:
        """The entity in each of these rows."""
        entities: list[int] = self._store.entity_at[rows].tolist()
        return entities

    def settings(self, kind: type[Chosen]) -> Chosen:
        """What the host chose for the class that a mod gave to `add_settings`."""
        for settings in self._ruleset.settings.values():
            if type(settings) is kind:
                return settings
        raise KeyError(f"{kind.__name__} is unknown: call mod.add_settings({kind.__name__})")

    def choice(self, key: str) -> Any:
        """The value that the room's owner picked. For the server."""
        if key not in self._ruleset.chosen:
            raise KeyError(f"{key} is unknown: call mod.add_choice({key!r}, ...)")
        return self._ruleset.chosen[key]

    def count_down(self, seconds: float) -> None:
        """Puts the round's beginning off, and shows a countdown. Call it on RoundStart."""
        self._round_began = self.tick + max(0, round(seconds * TICK_RATE))

    def record_time(self, entity: int, seconds: float, choice: str) -> None:
        """Keeps a person's shortest time, in a list for each value of one of the mode's choices."""
        self.choice(choice)
        self._dispatch(timed(entity, seconds, choice))

    def record_replay(self, entity: int, replay: Replay) -> None:
        """Keeps it if it is that person's quickest. A new `course` drops those of the old one."""
        self.choice(replay.choice)
        self._dispatch(replayed(entity, replay))

    def best_replays(self, entity: int, choice: str, course: str) -> list[Replay]:
        """Everyone's quickest, and then that person's own if it is another."""
        return self.emit(ReplaysWanted(entity, choice, course)).found

    def remember(self, key: str, value: object) -> None:
        """Keeps a value for the calling mod, in the server's data folder. None forgets it."""
        self._memories.put(self._calling_mod(), key, value)

    def recall(self, key: str, default: object = None) -> Any:
        return self._memories.get(self._calling_mod(), key, default)

    def set_hud(self, key: str, value: HudValue | None, entity: int | None = None) -> None:
        """Shows a value to everyone, or for one life of one player. None takes it away.
        The key, and a value that is text, are looked up in the translations."""
        self._hud.set(key, value, _checked(entity))

    def announce(self, text: str, **blanks: object) -> None:
        """Shows everyone a line for three seconds. It is translated, and then has its blanks
        filled, as in announce("{name} scores!", name="Ann")."""
        self._hud.announce(text, blanks, self.tick)

    def highlight(
        self,
        text: str,
        player: int | None = None,
        *,
        interest: int = 1,
        replay: bool = False,
        **blanks: object,
    ) -> None:
        """Marks a moment for the projector, with a caption as for `announce`. Its camera turns to
        the `player`. The higher the `interest`, from 0 to 3, the sooner it cuts to this heat."""
        interest = max(0, min(int(interest), MOST_INTEREST))
        filled = {key: str(value) for key, value in blanks.items()}
        moment = Moment(self.tick, str(text), filled, None, interest, bool(replay))
        self._hud.highlight(moment, _checked(player) or 0)

    def ask(
        self,
        question: str | None,
        answers: Iterable[str] = (),
        entity: int | None = None,
        typed: bool = False,
    ) -> None:
        """Shows everyone, or one player, a question with up to 30 buttons, or with a field to type
        in. Each can answer once, which emits Answer. None takes it away."""
        if question is None:
            self._questions.withdraw(entity)
        else:
            self._questions.ask(question, answers, _checked(entity), typed)

    def wipe_drawing(self) -> None:
        """Takes away all that players have drawn with their Pen."""
        self._drawing = self._drawing.wiped()

    def play_sound(self, name: str, entity: int | None = None) -> None:
        """For everyone, or for one player."""
        if self._has_sound(name):
            self._sounds.play(name, _checked(entity))

    def play_music(self, name: str | None) -> None:
        """Loops a built-in piece or a sound of the mod, until the round ends. None stops it."""
        if name in BUILT_IN_SOUNDS:
            advise('that sound is too short for music. Try "race", or a file of your own')
        elif name is None or name in BUILT_IN_MUSIC or self._has_sound(name):
            self._sounds.music = name

    def after(self, seconds: float, action: Callable[[], object]) -> Timer:
        """Calls `action()` once, at the end of a tick, unless the round has ended."""
        return self._timers.after(seconds, _checked_action(action))

    def every(self, seconds: float, action: Callable[[], object]) -> Timer:
        """Calls `action()` again and again, until the round ends."""
        return self._timers.every(seconds, _checked_action(action))

    def emit(self, event: Event) -> Event:
        """Calls the handlers of the event's class, and returns it. Any class can be an event."""
        self._dispatch(event)
        return event

    def warn(self, text: str) -> None:
        """Tells the host of a problem, once, as the engine does of a slip in a mod."""
        self._warn(f"{self._calling_mod()}: {printable(str(text))}")

    def end_round(self) -> None:
        """Ends the round after this tick."""
        self._round_over = True

    def _dispatch(self, event: object) -> None:
        raise NotImplementedError

    def _lay(self, tiles: TileGrid | None, level: Level | None = None) -> None:
        self._tiles, self._level, self._backdrop = tiles, level, fitted(self._backdrop, tiles)
        self._tables = dict(self._tables)  # so that rules bind to the new tiles

    def _calling_mod(self) -> str:
        mods = self._ruleset.mod_of_file
        return next((mods[file] for file in calling_files() if file in mods), self._ruleset.mod)

    def _has_sound(self, name: str) -> bool:
        if name not in self._ruleset.sounds and self._on_server:
            advise(no_such_file("sound", name, self._ruleset.sounds))
        return name in self._ruleset.sounds

    def _warn(self, warning: str, about: int = 0) -> None:
        """Once. If it is `about` an entity, with the mod's line that last gave that a component."""
        if origin := self._store.origins.get(about):
            warning = f"{origin}: {warning}"
        if warning not in self._warned:
            self._warned.add(warning)
            log.warning(warning)


# A stack, since a system can emit an event. (Not a class attribute: setting one of those makes
# Python forget all that it has learnt about the class.)
running: list[World] = []


def world() -> World:
    """The world whose system or handler is running."""
    if not running:
        raise RuntimeError("world() is for systems and handlers; no world exists during setup()")
    return running[-1]


def _checked(entity: Entity) -> Entity:
    if entity is None or (type(entity) is int and entity >= FIRST_ENTITY):
        return entity
    if isinstance(entity, np.ndarray):
        raise TypeError("these are rows, and one entity is needed. Use world().entities(rows)")
    is_from_an_array = isinstance(entity, np.integer)  # where 0 is a row, and not "nobody"
    if (is_from_an_array and not entity) or (isinstance(entity, Integer) and is_a_row(int(entity))):
        advise(no_such_entity(int(entity)))
    return entity


def _checked_action(action: Callable[[], object]) -> Callable[[], object]:
    if inspect.iscoroutinefunction(action):
        raise TypeError("a timer takes a plain def. For an async one, use add_script and wait")
    advice = "write after(2, boom), and not after(2, boom()); or after(2, lambda: boom(entity))"
    check_takes(action, 0, f"a timer takes a function that has no parameters: {advice}")
    return action
