"""A mod's function as a rule: which entities it is for, and its tree."""

import inspect
import logging
import types
import typing
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from game.engine.ecs.component import Component, wire_name
from game.engine.ecs.ruleset import Settings, is_built_in
from game.engine.rules.builder import Builder, Held, Known, Meaning
from game.engine.rules.expressions import settings_of
from game.engine.rules.source import UnsupportedError
from game.engine.rules.translator import Translator
from game.engine.rules.tree import WORLD, Part, Tree, decode, slots_of
from netcode.basics import WireError

log = logging.getLogger(__name__)
EXAMPLE = "as in `def brake(stick: Input, velocity: Velocity, dt: float)`"


class Parameter(NamedTuple):
    name: str
    kind: type  # of component or of settings, or float for dt
    optional: bool


class Program(NamedTuple):
    """A tree, its text, and the component of each of its parts."""

    tree: Tree
    text: str
    kinds: tuple[type[Component], ...]
    steps: int  # the most that a run takes


class Rule:
    def __init__(self, function: Callable[..., object]) -> None:
        assert isinstance(function, types.FunctionType)
        self.function, self.parameters = function, _parameters(function)
        self.components = [each for each in self.parameters if issubclass(each.kind, Component)]
        if all(each.optional for each in self.components):
            raise TypeError(f"{function.__name__} must take a component, {EXAMPLE}")
        if len({each.kind for each in self.components}) < len(self.components):
            raise TypeError(f"{function.__name__} is about one entity: take each component once")
        self._translated: tuple[Sequence[Settings], Program | None] | None = None
        self._warned = False

    def program(self, settings: Sequence[Settings]) -> Program | None:
        """With these settings as constants. None, and one warning, if it is outside the subset."""
        if self._translated is None or self._translated[0] != settings:
            try:
                self._translated = settings, self._translate(settings)
            except UnsupportedError as error:
                self._translated = settings, None
                self.warn(str(error), error.place)
        return self._translated[1]

    def writes(self, kind: type[Component]) -> bool:
        """Whether its latest tree sets a field of that component."""
        if not (program := self._translated and self._translated[1]):
            return False
        slots = enumerate(slots_of(program.tree.parts), len(WORLD))
        own = (number for number, slot in slots if program.kinds[slot.part] is kind)
        return any(f'["set",{number},' in program.text for number in own)

    def warn(self, cause: str, place: str | None = None) -> None:
        if not self._warned:
            self._warned, code = True, self.function.__code__
            log.warning(
                "%s: %s%s Until then the rule %s runs on the server alone, and is not predicted.",
                place or f"{code.co_filename}, line {code.co_firstlineno}",
                cause,
                "" if cause.endswith("?") else ".",
                self.function.__name__,
            )

    def _translate(self, settings: Sequence[Settings]) -> Program:
        kinds = tuple(each.kind for each in self.components)
        builder = Builder(tuple(_part(each.kind, each.optional) for each in self.components))
        arguments: dict[str, Meaning] = {}
        for name, kind, _ in self.parameters:
            if kind in kinds:
                arguments[name] = Held(kinds.index(kind), kind)
            elif issubclass(kind, Settings):
                arguments[name] = Known(settings_of(kind, settings))
            else:
                arguments[name] = ["get", WORLD.index("dt")]
        if hasattr(self.function, "__wrapped__"):
            raise UnsupportedError("a rule cannot have a decorator. Call a function from it")
        try:
            Translator(self.function, builder, settings).call(arguments)
            text = builder.tree().encode()
            tree, steps = decode(text)
            for place, advice in () if is_built_in(self.function) else builder.advice.items():
                log.warning("%s: %s", place, advice)
            return Program(tree, text, kinds, steps)
        except (WireError, RecursionError) as error:
            raise UnsupportedError(f"the rule is too large: {error}. Split it up") from None


def _part(kind: type[Component], optional: bool) -> Part:
    cells = kind._columns.values()
    fields = tuple((c.name, c.storage.wire) for c in cells if c.storage.wire != "text")
    return Part(wire_name(kind), optional, fields)


def _parameters(function: types.FunctionType) -> list[Parameter]:
    parameters = []
    for name, each in inspect.signature(function, eval_str=True).parameters.items():
        kind: Any = each.annotation
        choices = set(typing.get_args(kind))
        if optional := len(choices) == 2 and types.NoneType in choices:
            (kind,) = choices - {types.NoneType}
        if name == "dt" and kind in (float, each.empty):
            kind = float
        elif not (isinstance(kind, type) and issubclass(kind, Component | Settings)):
            raise TypeError(
                f"say what {function.__name__}'s {name} is: a rule takes components, its "
                f"Settings and dt, {EXAMPLE}"
            )
        parameters.append(Parameter(name, kind, optional))
    return parameters
