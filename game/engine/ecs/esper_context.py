"""One esper world, whose containers report each change as it is made.

esper keeps a world in module globals, and has no hooks. Giving it these containers in the place of
its plain ones lets a mod call esper's own functions, at the cost of the change alone. This is the
only module that knows esper's insides, which is why pyproject.toml pins its minor version.
"""

import itertools
import weakref
from collections.abc import Callable, Iterator
from types import MethodType
from typing import Any, Protocol

import esper

from game.engine.advice import advise, place_of_caller

Reference = Callable[[], Callable[..., None] | None]
FIRST_ENTITY = 100_001  # past every row, so that neither can be taken for the other
_world_numbers = itertools.count()


class Observer(Protocol):
    def entity_added(self, entity: int) -> None:
        """May raise OverflowError."""

    def entity_removed(self, entity: int) -> None: ...

    def component_added(self, entity: int, component: object) -> object:
        """Returns what is to be kept, which may be a copy."""

    def component_removed(self, component: object) -> None: ...


class Components(dict[type, Any]):
    """An entity's, by class."""

    __slots__ = "entity", "observer"
    entity: int
    observer: Observer

    def __setitem__(self, kind: type, component: object) -> None:
        if kind in self:
            self.observer.component_removed(self[kind])
        super().__setitem__(kind, self.observer.component_added(self.entity, component))

    def pop(self, kind: type, *default: Any) -> Any:
        if kind in self:
            self.observer.component_removed(self[kind])
        return super().pop(kind, *default)


class Entities(dict[int, Components]):
    def __init__(self, observer: Observer) -> None:
        self._observer, self._numbers = observer, itertools.count(FIRST_ENTITY)
        esper._entity_count = self._numbers

    def __setitem__(self, entity: int, given: dict[type, Any]) -> None:
        try:
            self._observer.entity_added(entity)
        except OverflowError:
            _unlist(entity)
            raise
        components = Components()
        components.entity, components.observer = entity, self._observer
        super().__setitem__(entity, components)
        for kind, component in given.items():
            components[kind] = component

    def __delitem__(self, entity: int) -> None:
        for component in self.pop(entity).values():
            self._observer.component_removed(component)
        self._observer.entity_removed(entity)

    def __missing__(self, entity: int) -> Components:
        _unlist(entity)  # add_component lists it first, which would break every later query
        raise KeyError(no_such_entity(entity))

    def let_go(self) -> None:
        """Of the observer: a cycle would keep its columns until a full collection."""
        super().clear()
        del self._observer

    def clear(self) -> None:
        esper._entity_count = self._numbers  # or a new entity would be taken for an old one
        for entity in list(self):
            del self[entity]


class Processors(list[esper.Processor]):
    """Those given to `esper.add_processor`. The schedule runs them, unless a mod does so itself."""

    def __init__(self) -> None:
        self.changed = self.run_by_a_mod = False
        self.retired: list[esper.Processor] = []  # the schedule's own, which a mod has removed

    def __iter__(self) -> Iterator[esper.Processor]:
        self.changed, self.run_by_a_mod = self.changed or not self.run_by_a_mod, True
        return iter(self[:])

    def take_back(self) -> None:
        """The mod that ran them may be gone. If it is not, it will soon run them again."""
        self.changed, self.run_by_a_mod = True, False

    def append(self, processor: esper.Processor) -> None:
        if isinstance(processor, type):
            raise TypeError(f"add_processor takes an instance: write {processor.__name__}()")
        self.changed = True
        super().append(processor)

    def remove(self, processor: esper.Processor) -> None:
        self.changed = True
        if processor in self:
            super().remove(processor)
        else:
            self.retired.append(processor)


class ProcessorsByClass(dict[type[esper.Processor], esper.Processor]):
    """What `esper.get_processor` looks in. A system's instance is made when it is first needed."""

    def __init__(self) -> None:
        self.makers: dict[type, Callable[[], object]] = {}

    def __contains__(self, kind: object) -> bool:
        return isinstance(kind, type) and self.get(kind) is not None

    def get(self, kind: type, default: Any = None) -> Any:
        if not super().__contains__(kind) and (make := self.makers.pop(kind, None)):
            make()
        return super().get(kind, default)

    def pop(self, kind: type, *default: Any) -> Any:
        self.get(kind)
        return super().pop(kind, *default)


class Handlers:
    """Of one event. They are weak, as esper's are, but are called in order, and a method can be
    removed. esper's own clean-up would run in whichever world is active at the time."""

    def __init__(self) -> None:
        self._references: list[Reference] = []

    def __len__(self) -> int:
        return len(self.functions())

    def __iter__(self) -> Iterator[Reference]:
        return (each for each in self._references[:] if each() is not None)

    def __contains__(self, reference: Reference) -> bool:
        return reference() in self.functions()

    def functions(self) -> list[Callable[..., None]]:
        return [function for each in self._references if (function := each()) is not None]

    def add(self, reference: Reference) -> None:
        if (function := reference()) is not None and reference not in self:
            weak = weakref.WeakMethod if isinstance(function, MethodType) else weakref.ref
            self._references = [*self, weak(function, _noticing_loss(place_of_caller()))]

    def remove(self, reference: Reference) -> None:
        self._references = [each for each in self if each() != reference()]

    def forget_methods_of(self, owner: object) -> None:
        self._references = [each for each in self if getattr(each(), "__self__", None) is not owner]


class Registry(dict[str, Handlers]):
    def __setitem__(self, name: str, _: object) -> None:
        super().__setitem__(name, Handlers())


class EsperContext:
    def __init__(self, observer: Observer | None = None) -> None:
        self._name = f"world {next(_world_numbers)}"
        self.activate()
        if observer:
            esper._entities = Entities(observer)  # type: ignore[assignment]
        self.entities, self.doomed = esper._entities, esper._dead_entities
        self.processors = esper._processors = Processors()
        self.processor_of = esper._processors_dict = ProcessorsByClass()
        self.handlers = esper.event_registry = Registry()

    def activate(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def close(self) -> None:
        if esper.current_world == self._name:
            esper.switch_world("default")
        esper.delete_world(self._name)
        self.processor_of.makers.clear()
        if isinstance(self.entities, Entities):
            self.entities.let_go()

    def finish_deleting(self) -> None:
        """esper puts a deletion off until its next `process`."""
        self.activate()
        # It would raise for ever if one of these is already gone.
        self.doomed -= {entity for entity in self.doomed if entity not in self.entities}
        esper.clear_dead_entities()

    def forget(self, processor: esper.Processor) -> None:
        """Now, and not when it is collected."""
        if processor in self.processors:
            self.processors.remove(processor)
        if dict.get(self.processor_of, type(processor)) is processor:
            del self.processor_of[type(processor)]
        for handlers in self.handlers.values():
            handlers.forget_methods_of(processor)


def _noticing_loss(place: str) -> Callable[[object], None]:
    def notice(_: object) -> None:
        if place and place == place_of_caller():  # it has gone on the very line that set it
            advise("nothing keeps this handler alive, so it never runs. Use mod.on, or keep it")

    return notice


def is_a_row(number: int) -> bool:
    return 0 < number < FIRST_ENTITY


def no_such_entity(entity: int) -> str:
    if is_a_row(entity):
        return f"{entity} is a row, and an entity is needed. Loop over world().entities(rows)"
    if not entity:
        return "0 is no entity. If it is a row, loop over world().entities(rows)"
    return (
        f"entity {entity} has gone, and a player gets a new one with each life. "
        "Ask world().has() first, or keep the player's Player.id"
    )


def _unlist(entity: int) -> None:
    for holders in esper._components.values():
        holders.discard(entity)
