"""Looks over a world now and then, for slips with the kit that raise no error."""

from game.components import Body, Look, Picture
from game.engine.world.simulation import Simulation


def inspect_world(here: Simulation) -> None:
    names = {here.get(entity, Picture).name for entity in here.store.holders(Picture)}
    for name in names - here.ruleset.files - {""}:
        here.warn_once(f'There is no picture {name!r}. In setup, write mod.add_files("{name}")')
    for kind in (Picture, Body) if here.has_mods else ():
        if not all(here.has(entity, Look) for entity in here.store.holders(kind)):
            here.warn_once(
                f"A {kind.__name__} has no Look, which gives its size. Add Look(size=20)"
            )
