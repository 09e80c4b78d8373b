"""Turns what a mod calls a system into a Processor class, which is what the schedule runs."""

import inspect
from collections.abc import Callable
from types import FunctionType
from typing import cast

import esper

from game.engine.ecs.ruleset import PHASES, SIDES
from game.engine.rules.system import system_for

System = type[esper.Processor] | Callable[..., object]


def is_a_rule(system: object) -> bool:
    """A function that takes more than dt."""
    if not isinstance(system, FunctionType):
        return False
    parameters = list(inspect.signature(system).parameters.values())
    is_dt = (each.annotation in (each.empty, float, "float") for each in parameters)
    return len(parameters) > 1 or not all(is_dt)


def rule_class(function: Callable[..., object], name: str | None = None) -> type[esper.Processor]:
    if not isinstance(function, FunctionType):
        raise TypeError("a rule is a function. For an esper.Processor, call add_system")
    name = str(name or function.__name__)
    return _kept(function, f"rule {name}", lambda: system_for(function, name, function.__module__))


def check_is_no_script(function: object) -> None:
    if inspect.iscoroutinefunction(function):
        raise TypeError(
            f"an async function is a script. Write add_script(mod, {function.__name__})"
        )


def system_class(system: System) -> type[esper.Processor]:
    check_is_no_script(system)
    if is_a_rule(system):
        raise TypeError(f"a system takes only dt, so call add_rule({system.__name__})")
    if isinstance(system, FunctionType):
        return _kept(system, "system", lambda: _calling(system))
    if isinstance(system, esper.Processor):
        raise TypeError(f"pass the class {type(system).__name__} itself: each room makes its own")
    if not (isinstance(system, type) and issubclass(system, esper.Processor)):
        raise TypeError("a system is a function of dt, or a subclass of esper.Processor")
    if system.process is esper.Processor.process:
        raise TypeError(f"{system.__name__} needs a method process(self, dt)")
    return system


def check_place(phase: str | None, side: str | None) -> None:
    for word, value, choices in (("phase", phase, PHASES), ("side", side, SIDES)):
        if value is not None and value not in choices:
            raise ValueError(f"{value!r} is not a {word}: choose from {', '.join(choices)}")


def _calling(function: FunctionType) -> type[esper.Processor]:
    members = {"process": staticmethod(function), "__module__": function.__module__}
    return type(function.__name__, (esper.Processor,), members)


def _kept(function: FunctionType, key: str, make: Callable[[], type]) -> type[esper.Processor]:
    """The same class each time, so that a reload of another mod leaves this one's running."""
    classes = vars(function).setdefault("_systems", {})
    if key not in classes:
        classes[key] = make()
    return cast(type[esper.Processor], classes[key])
