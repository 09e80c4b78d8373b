"""Drives a world: runs its systems and handlers, and contains whatever they do wrong."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar

import esper

from game.engine.ecs.component import Component, wire_name
from game.engine.ecs.migration import Successors, converted
from game.engine.ecs.repairs import Repairs
from game.engine.ecs.ruleset import Ruleset, SystemEntry, is_built_in
from game.engine.ecs.schedule import Schedule, Scheduled
from game.engine.ecs.store import Store
from game.engine.ecs.template import Part, Template
from game.engine.ecs.timers import Action, Timers
from game.engine.world.canvas import Canvas
from game.engine.world.drawing import Drawing
from game.engine.world.events import PlayStart, RoundStart
from game.engine.world.hints import hint_for
from game.engine.world.history import History
from game.engine.world.memories import Memories
from game.engine.world.world import TeamScores, World, running
from netcode.basics import TICK_RATE, TICK_SECONDS
from netcode.protocol.display import Announcement, HudValue, NumberTable
from netcode.protocol.drawing import Piece
from netcode.protocol.tiles import TileGrid

log = logging.getLogger(__name__)
Result = TypeVar("Result")
TIMED_TICKS = 11  # built-in systems are timed this seldom: a prime, so that none is always missed


class Simulation(World):
    """The engine's side of a World."""

    def __init__(self, ruleset: Ruleset, seed: int | None = None, on_server: bool = True) -> None:
        super().__init__(Store() if on_server else Store(rest_ticks=0), seed, on_server)
        self.store, self.questions, self.sounds = self._store, self._questions, self._sounds
        self.hud = self._hud
        self.faults: list[BaseException] = []
        self.faulty_mods: set[str] = set()
        self.predicting = False  # on a client, during a tick and not during a frame
        self.watcher: Callable[[object], None] | None = None  # hears every event
        self.system: SystemEntry | None = None  # the one that is running
        self._switched_off: set[object] = set()
        self._schedule = Schedule(self.store.context, "server" if on_server else "client")
        self._applied: dict[Template, list[Part]] = {}
        self._repairs = Repairs(self.store)
        self.install(ruleset)

    @property
    def ruleset(self) -> Ruleset:
        return self._ruleset

    @property
    def round_over(self) -> bool:
        return self._round_over

    @property
    def round_began(self) -> int:
        return self._round_began

    @round_began.setter
    def round_began(self, tick: int) -> None:
        self._round_began = tick

    @property
    def ends(self) -> int | None:
        """The tick at which time is up."""
        return self._round_ticks and self._round_began + self._round_ticks

    def use_memories(self, memories: Memories) -> None:
        self._memories = memories

    def use_history(self, history: History) -> None:
        self._history = history

    def limit_time(self, seconds: float | None) -> None:
        self._round_ticks = round(seconds * TICK_RATE) if seconds else None

    @property
    def tables(self) -> dict[str, NumberTable]:
        """Another object after each change."""
        return self._tables

    @tables.setter
    def tables(self, tables: dict[str, NumberTable]) -> None:
        self._tables = tables

    @property
    def tiles(self) -> TileGrid | None:
        return self._tiles

    @tiles.setter
    def tiles(self, tiles: TileGrid | None) -> None:
        self._lay(tiles)

    @property
    def drawing(self) -> Drawing | None:
        """None in a world where nobody has ever drawn, or wiped."""
        return self._drawing if self._drawing.sheet or self._drawing.version else None

    def add_to_drawing(self, sheet: int, piece: Piece) -> bool:
        """False if it is full. What was meant for a sheet that has been wiped is dropped."""
        return sheet != self._drawing.sheet or self._drawing.add(piece)

    @property
    def replicated(self) -> list[type[Component]]:
        """Those that it has used, in the order of their names."""
        return sorted((kind for kind in self.store.tables if kind._layout), key=wire_name)

    @property
    def has_mods(self) -> bool:
        return self._has_mod_handlers or self._schedule.has_mods

    def install(self, ruleset: Ruleset) -> None:
        """Changes the rules of a running world. Entities and unchanged systems keep their state."""
        successors = Successors(self._ruleset.modules, ruleset.modules)
        self._ruleset = ruleset
        self._has_mod_handlers = not all(is_built_in(entry.handler) for entry in ruleset.handlers)
        self._schedule.install(ruleset.systems)
        self.store.notes_origins = self._on_server and self.has_mods
        self._apply_templates()
        self._schedule.migrate(successors)
        self._migrate(successors)
        self._timers.replace_actions(successors.of_function)
        self._team_scores = TeamScores(
            {name: self._team_scores.get(name, 0) for name in ruleset.teams}
        )

    def close(self) -> None:
        self._resources.clear()
        self.watcher = None  # a cycle, which would keep all the columns until a full collection
        self._schedule.install(())
        self.store.close()

    def begin_round(self, players: int) -> None:
        self._resources.clear()
        self._leavers.clear()
        if self.drawing:
            self.wipe_drawing()
        for entity in list(self.store.row_of):
            self.despawn(entity)
        self._schedule.reset()
        self._apply_templates(anew=True)
        self._hud.clear()
        self._questions.clear()
        self._sounds.music = self.tiles = None
        self._timers, self._team_scores = (
            Timers(),
            TeamScores(dict.fromkeys(self._ruleset.teams, 0)),
        )
        self._round_began, self._round_over, self._is_starting = self.tick, False, True
        self._has_play_begun = False
        self.emit(RoundStart(players))
        self._is_starting = False

    def begin_play(self) -> None:
        """Once in a round, when any countdown is over."""
        if not self._has_play_begun and self.round_time >= 0:
            self._has_play_begun = True
            self.emit(PlayStart())

    def step(self) -> None:
        """One tick of the server's systems, or on a client of the predicted ones."""
        self.store.tick += 1
        self.predicting = not self._on_server
        self._follow_esper()
        self._run(self._schedule.each_tick, TICK_SECONDS)

    def run_timers(self) -> None:
        """Once a tick, when all else is done."""
        self._timers.advance(self._call_timer)

    def draw(self, dt: float) -> None:
        """One frame of the client's own systems."""
        self._canvas, self.predicting = Canvas(), False
        self._follow_esper()
        self._run(self._schedule.each_frame, dt)

    def set_own(self, entity: int | None) -> None:
        self._own = entity

    def running_systems(self) -> list[SystemEntry]:
        return [each.entry for each in self._schedule.each_tick if each not in self._switched_off]

    @property
    def announcement(self) -> Announcement | None:
        return self._hud.announcement_at(self.tick)

    def set_emblem(self, player_id: int, shape: int) -> None:
        self._emblems[player_id] = shape

    def hud_of(self, entity: int | None) -> dict[str, HudValue]:
        return self._hud.shown_to(entity)

    def despawn(self, entity: int) -> None:
        super().despawn(entity)
        self._hud.forget(entity)
        self._questions.forget(entity)

    def call(
        self, owner: object, title: str, function: Callable[..., Result], *arguments: Any
    ) -> Result | None:
        """Calls a mod's code. If it raises, nothing is called for this `owner` again.
        The `title` begins with the mod's name and a colon."""
        if owner in self._switched_off:
            return None
        self.store.activate()
        running.append(self)
        try:
            try:
                return function(*arguments)
            finally:
                if self.store.context.doomed:
                    self.store.context.finish_deleting()
        except (Exception, SystemExit) as error:
            self._switch_off(owner, title, error)
            return None
        finally:
            running.pop()

    def repair(self, suspect: str) -> None:
        for field in self._repairs.make():
            self.warn_once(f"{suspect} wrote NaN or a huge number into {field}; it was undone")

    warn_once = World._warn

    def _switch_off(self, owner: object, title: str, error: BaseException) -> None:
        self._switched_off.add(owner)
        self.faults.append(error)
        self.faulty_mods.add(title.partition(":")[0])
        self.store.context.processors.take_back()
        log.error(
            "%s raised an error and is switched off%s", title, hint_for(error), exc_info=error
        )

    def _run(self, systems: list[Scheduled], dt: float) -> None:
        """As `call` would, for each, but with less to do between one system and the next."""
        context, is_timed = self.store.context, self.store.tick % TIMED_TICKS == 0
        context.activate()
        running.append(self)
        try:
            for system in systems:
                if self._switched_off and system in self._switched_off:
                    continue
                self.system = system.entry
                try:
                    if not system.built_in:
                        system.process(dt)
                    elif is_timed:
                        system.process(dt, TIMED_TICKS)
                    else:
                        system.run(dt)
                except (Exception, SystemExit) as error:
                    self._switch_off(system, system.title, error)
                    if (old := system.entry.replaced) and self._runs(old):
                        self._schedule.replace(system, old)
                if context.doomed:
                    context.finish_deleting()
                if not system.built_in:
                    self._check_after(system)
        finally:
            self.system = None
            running.pop()

    def _check_after(self, system: Scheduled) -> None:
        self.store.activate()
        if system.keeps_overrunning:
            self.warn_once(f"{system.title} keeps taking longer than a whole tick (8.3 ms)")
        if not getattr(
            system.instance, "_was_idle", False
        ):  # The kit's ran none of the mod's code.
            self.repair(system.title)

    def _call_timer(self, action: Action) -> None:
        """A lambda is made anew each time, so what is switched off is its code."""
        owner = getattr(action, "__code__", action)
        mod = str(getattr(action, "__module__", "")).partition(".")[0]
        self.call(owner, f"{mod}: timer {getattr(action, '__name__', '')}", action)

    def _follow_esper(self) -> None:
        if self.store.context.processors.changed:
            self._schedule.follow_esper()
        if self.store.context.doomed:
            self.store.context.finish_deleting()

    def _apply_templates(self, anew: bool = False) -> None:
        self.store.activate()
        for template in [
            each for each in self._applied if anew or each not in self._ruleset.templates
        ]:
            for part in self._applied.pop(template):
                if isinstance(part, esper.Processor):
                    self.store.context.forget(part)
                else:
                    esper.remove_handler(*part)
        for template in self._ruleset.templates:
            if template not in self._applied:
                title = f"{template.mod}: copying what it gave to esper"
                self._applied[template] = self.call(template, title, template.apply) or []

    def _runs(self, entry: SystemEntry) -> bool:
        return entry.side in ("predicted", "server" if self.on_server else "client")

    def _dispatch(self, event: object) -> None:
        if self.watcher:
            self.watcher(event)
        for entry in self._ruleset.handlers:
            if isinstance(event, entry.event):
                name = getattr(entry.handler, "__name__", "")
                title = f"{entry.mod}: {entry.event.__name__} handler {name}"
                self.call(entry, title, entry.handler, event)

    def _migrate(self, successors: Successors) -> None:
        for entity in list(self.store.row_of):
            for old, component in list(self.store.components_of(entity).items()):
                if (new := successors.of(old)) and new is not old:
                    self.remove(entity, old)
                    try:
                        self.add(entity, converted(component, new))
                    except (TypeError, ValueError) as error:
                        name = new.__name__
                        self.warn_once(f"{name} changed, and was taken off its entities: {error}")
        for kind, table in list(self.store.tables.items()):
            if successors.of(kind) is not kind and not table.holders:
                self.store.drop_table(kind)
