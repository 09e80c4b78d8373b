"""What a mod gives to esper while it loads, when there is no world yet. Each round gets a copy."""

import contextlib
import copy
import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import esper

from game.engine.ecs.esper_context import EsperContext

log = logging.getLogger(__name__)
Part = esper.Processor | tuple[str, Callable[..., None]]  # or an event's name, and a handler


@dataclass(eq=False)
class Template:
    mod: str
    parts: list[Part] = field(default_factory=list)

    def apply(self) -> list[Part]:
        """To the active world. Keep what it returns, since esper holds handlers weakly."""
        parts = copy.deepcopy(self.parts)  # together, so that a method stays with its processor
        for part in parts:
            if isinstance(part, esper.Processor):
                esper.add_processor(part, part.priority)
            else:
                esper.set_handler(*part)
        return parts


@contextlib.contextmanager
def recording(mod: str) -> Iterator[Template]:
    before, template, context = esper.current_world, Template(mod), EsperContext()
    try:
        yield template
        template.parts += context.processors[:]
        for name, handlers in context.handlers.items():
            template.parts += ((name, function) for function in handlers.functions())
        if context.entities:
            log.warning("%s makes entities while it loads, which no game gets: use RoundStart", mod)
    finally:
        context.close()
        esper.switch_world(before)
