"""Runs a game that is written as one `async` function. The world steps it, on its own clock."""

import inspect
import types
from collections.abc import Callable, Coroutine, Generator
from dataclasses import dataclass
from typing import Any, cast

import esper

from game.components import Player
from game.engine.advice import check_takes
from game.engine.ecs.resources import Resource
from game.engine.mods.mod import Mod
from game.engine.world.events import Death, Leave
from game.engine.world.simulation import Simulation
from game.engine.world.world import world

Function = Callable[[], Coroutine[Any, Any, object]]
SHORTEST_ROUND = 3  # seconds, or an arena whose script has nothing to do would start one each tick


@dataclass
class Wait:
    """What a script is waiting for: the first of these."""

    until: float  # a tick
    condition: Callable[[], object] | None = None
    event: Callable[[object], bool] | None = None  # says whether it is the one

    @types.coroutine
    def result(self) -> Generator["Wait", Any, Any]:
        """The event, or else whether the condition came true."""
        return (yield self)


class Interruption(BaseException):
    """Ends a part of a script early. A mod's own `except Exception` lets it through."""

    was_put_off = False  # until the script next waits


class Script:
    def __init__(self, function: Function, mod: str) -> None:
        self.function, self.is_finished = function, False
        # Each is asked on every tick, the outermost first.
        self.interrupters: list[Callable[[], Interruption | None]] = []
        self._title = f"{mod}: script {function.__name__}"
        self._world = cast(Simulation, world())
        self._coroutine: Coroutine[Any, Any, object] | None = None
        self._wait: Wait | None = None  # None while it runs

    def start(self) -> None:
        self._guarded(self._resume)

    def step(self) -> None:
        if self._wait:
            self._guarded(self._look)

    def hear(self, event: object) -> None:
        """It goes on at once, so it misses none of the events of one tick."""
        if self._wait and self._wait.event and self._wait.event(event):
            self._guarded(self._look, event)

    def close(self) -> None:
        """Now, since Python would run its `finally` at some later time, in some other world."""
        if self._coroutine and self._wait:
            self._wait = None
            self._world.call(self, self._title, self._coroutine.close)

    def _guarded(self, action: Callable[..., None], *arguments: object) -> None:
        """One that fails is finished too, so that its players are not left waiting."""
        faults = len(self._world.faults)
        self._world.call(self.function, self._title, action, *arguments)
        self.is_finished |= len(self._world.faults) > faults and not self._wait

    def _look(self, event: object = None) -> None:
        wait, self._wait = self._wait, None
        assert wait
        if interruption := next(filter(None, (ask() for ask in self.interrupters)), None):
            self._resume(interruption)
        elif event is not None:
            self._resume(event)
        elif (came_true := bool(wait.condition and wait.condition())) or (
            self._world.tick >= wait.until
        ):
            self._resume(came_true)
        else:
            self._wait = wait

    def _resume(self, outcome: object = None) -> None:
        scripts = self._world.resource(Scripts)
        coroutine = self._coroutine = self._coroutine or self.function()
        outer, scripts.running = scripts.running, self
        try:
            is_interrupted = isinstance(outcome, Interruption)
            wait = (
                coroutine.throw(cast(Any, outcome)) if is_interrupted else coroutine.send(outcome)
            )
            while not isinstance(wait, Wait):
                wait = coroutine.throw(TypeError("a script does not run on asyncio. Use wait(1)"))
            self._wait = wait
        except StopIteration:
            self.is_finished = True
        finally:
            scripts.running = outer


class Scripts(Resource):
    """Those of one round."""

    by_name: dict[str, Script] = {}
    running: Script | None = None

    def _close(self) -> None:
        for script in self.by_name.values():
            script.close()


def running_script() -> Script:
    if script := world().resource(Scripts).running:
        return script
    raise RuntimeError("this is for an async function. In setup, write add_script(mod, play)")


def add_script(mod: Mod, function: Function, *, mode: str | None = None) -> None:
    """Runs an async function in each round, from PlayStart. When it returns, the round ends."""
    if not inspect.iscoroutinefunction(function):
        raise TypeError("a script begins with async def. Write add_script(mod, play), without ()")
    check_takes(function, 0, "a script has no parameters, as in async def play():")
    name = f"{mod._name}.{function.__name__}"

    class Stepper(esper.Processor):
        def process(self, dt: float) -> None:
            here, scripts = world(), world().resource(Scripts)
            if not here._has_play_begun:
                return
            script = scripts.by_name.get(name)
            if script and not len(here.rows(Player)):  # A loop over the players would never wait.
                script.is_finished = True
                here.end_round()
            elif script and script.function is function:
                script.step()
            else:  # A mod that has been saved again begins its script anew.
                if script:
                    script.close()
                script = scripts.by_name[name] = Script(function, mod._name)
                script.start()
            may_end = not here.endless or here.round_time >= SHORTEST_ROUND
            if may_end and all(each.is_finished for each in scripts.by_name.values()):
                here.end_round()

    def hear(event: object) -> None:
        here, scripts = world(), world().resource(Scripts)
        if isinstance(event, Leave | Death):  # The script may still have that entity in a list.
            here._leavers[event.entity] = dict(here._store.components_of(event.entity))
        if script := scripts.by_name.get(name):
            script.hear(event)

    Stepper.__name__, Stepper.__module__ = function.__name__, function.__module__
    mod.add_system(Stepper, mode=mode, phase="rules")
    mod.on(object, hear, mode=mode)
