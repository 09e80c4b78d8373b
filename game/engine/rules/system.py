"""A rule's place in the schedule: a Processor like any other.

The server runs a rule as machine code, and interprets it until that is ready. A client always
interprets. A function that is outside the subset is called for each entity.
"""

from collections.abc import Callable, Sequence
from typing import ClassVar, cast

import esper
import numpy as np

from game.engine.ecs.component import Component
from game.engine.ecs.ruleset import Settings
from game.engine.rules import jit
from game.engine.rules.interpreter import Interpreter
from game.engine.rules.rule import Program, Rule
from game.engine.rules.tree import slots_of
from game.engine.world.simulation import Simulation
from game.engine.world.world import world
from netcode.basics import TICK_RATE, Array
from netcode.compiled.llvm import Compiling
from netcode.protocol.display import NumberTable


class RuleSystem(esper.Processor):
    """`class Braking(RuleSystem, rule=brake)` runs the function `brake`."""

    _rule: ClassVar[Rule | Program]  # a Program where a server has sent it
    __runner: "_Runner | None" = None

    def __init_subclass__(cls, rule: Callable[..., object] | Program | None = None) -> None:
        if rule is not None:
            cls._rule = rule if isinstance(rule, Program) else Rule(rule)

    def process(self, dt: float) -> None:
        here, runner = cast(Simulation, world()), self.__runner
        if runner is None or runner.is_stale(here):
            runner = self.__runner = _Runner(self._rule, here)
        if runner.compiled:
            runner.compiled(*facts_of(here, dt))
        else:
            runner.run_slowly(here, dt)


def system_for(rule: Callable[..., object] | Program, name: str, module: str) -> type[RuleSystem]:
    return type(name, (RuleSystem,), {"__module__": module}, rule=rule)


def rule_of(kind: type[esper.Processor]) -> Rule | None:
    """None for any other system, and for a subclass that does more than run the rule."""
    if issubclass(kind, RuleSystem) and kind.process is RuleSystem.process:
        return kind._rule if isinstance(kind._rule, Rule) else None
    return None


def compile_soon(program: Program) -> Compiling:
    letters: dict[type, str] = {float: "f", np.int64: "i", bool: "b"}
    kinds = (
        letters[program.kinds[slot.part]._columns[slot.field].storage.dtype] if slot.kind else "b"
        for slot in slots_of(program.tree.parts)
    )
    return jit.compile_soon(program.text, "".join(kinds))


class _Runner:
    """A rule, bound to one world's columns as they are now."""

    def __init__(self, rule: Rule | Program, here: Simulation) -> None:
        self._entities, self._ruleset, self._tables = (
            here.store.entity_at,
            here.ruleset,
            here.tables,
        )
        self._compiling: Compiling | None = None
        self.compiled: Callable[..., None] | None = None
        settings = tuple(here.ruleset.settings.values())
        program = rule.program(settings) if isinstance(rule, Rule) else rule
        if program is None:
            assert isinstance(rule, Rule)
            self._required = [each.kind for each in rule.components if not each.optional]
            self._slow_run = plain_calls(rule)
            return
        parts = zip(program.kinds, program.tree.parts, strict=True)
        self._required = [kind for kind, part in parts if not part.optional]
        if here.on_server and not (compiling := compile_soon(program)).done():
            self._compiling = compiling
        elif here.on_server and (function := compiling.result()):
            self.compiled = jit.bind(function, _columns(program, here), _tables(program, here))
            return
        self._slow_run = interpreter_for(program, here).run

    def is_stale(self, here: Simulation) -> bool:
        return (
            here.store.entity_at is not self._entities
            or here._ruleset is not self._ruleset
            or here._tables is not self._tables
            or (self._compiling is not None and self._compiling.done())
        )

    def run_slowly(self, here: Simulation, dt: float) -> None:
        rows = here.store.rows(tuple(self._required))
        if here.predicting:  # the others go by the server's word, and a replay would upset them
            rows = rows[here.store.entity_at[rows] == here.own]
        self._slow_run(rows.tolist(), facts_of(here, dt))


def facts_of(here: Simulation, dt: float) -> tuple[float, ...]:
    """In the order of `tree.WORLD`."""
    tick, backdrop = here.store.tick, here._backdrop
    round_time = (tick - here._round_began) / TICK_RATE
    return dt, tick, tick / TICK_RATE, round_time, backdrop.width, backdrop.height


def interpreter_for(program: Program, here: Simulation) -> Interpreter:
    return Interpreter(program.tree, _columns(program, here), _tables(program, here))


def _tables(program: Program, here: Simulation) -> list[NumberTable]:
    return [here.table(each) if isinstance(each, str) else each for each in program.tree.tables]


def _columns(program: Program, here: Simulation) -> list[Array]:
    tables = [here.store.table(kind) for kind in program.kinds]
    return [
        tables[slot.part].arrays[slot.field] if slot.kind else tables[slot.part].present
        for slot in slots_of(program.tree.parts)
    ]


def plain_calls(rule: Rule) -> Callable[[list[int], Sequence[float]], None]:
    def run(rows: list[int], facts: Sequence[float]) -> None:
        here = cast(Simulation, world())
        shared = {
            name: here.settings(kind) if issubclass(kind, Settings) else facts[0]
            for name, kind, _ in rule.parameters
            if not issubclass(kind, Component)
        }
        for entity in here.store.entity_at[rows].tolist():
            held = here.store.components_of(entity)  # an earlier call may have changed it
            if all(optional or kind in held for _, kind, optional in rule.components):
                own = {name: held.get(kind) for name, kind, _ in rule.components}
                rule.function(**shared, **own)

    return run
