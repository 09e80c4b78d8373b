"""What a client predicts a scene with: the server's trees, and Processors of its own."""

import logging
from collections.abc import Collection, Mapping
from typing import NamedTuple

from game.components import Input
from game.engine.ecs.component import Component
from game.engine.ecs.ruleset import SystemEntry
from game.engine.mods.catalog import Catalog
from game.engine.rules import tree
from game.engine.rules.rule import Program
from game.engine.rules.system import rule_of, system_for
from netcode.basics import WireError
from netcode.protocol.notices import Scene
from netcode.protocol.tiles import SOLID

log = logging.getLogger(__name__)


class Predictors(NamedTuple):
    systems: tuple[SystemEntry, ...]
    complete: bool  # they move a player as the server does, for all that is known


def predictors(
    catalog: Catalog, scene: Scene, kinds: Mapping[str, type[Component]], unmatched: Collection[str]
) -> Predictors:
    """`unmatched` are this client's mods that the server does not run in the same version."""
    own, systems, steps = catalog.predictors(scene.mode, unmatched), [], 0
    for name in scene.predicted:
        try:
            if name in scene.rules:
                checked, cost = tree.decode(scene.rules[name])
                if (steps := steps + cost) > tree.MOST_STEPS:
                    raise WireError(f"the rules could take more than {tree.MOST_STEPS} steps")
                _check_tables(checked, scene)
                program = Program(checked, scene.rules[name], _kinds_of(checked, kinds), cost)
                kind = system_for(program, "Rule", __name__)
                systems.append(SystemEntry(name, kind, "update", "predicted", "server"))
            elif name in own:
                if (rule := rule_of(own[name].kind)) and (ours := rule.program(())):
                    _check_tables(ours.tree, scene)
                systems.append(own[name])
        except WireError as error:
            log.warning("Playing without prediction, since %r is refused: %s", name, error)
            return Predictors((), False)
    lacking = any(
        mod.predicted and catalog.versions.get(mod.name) != mod.version for mod in scene.mods
    )
    complete = scene.predictable and not lacking and len(systems) == len(scene.predicted)
    return Predictors(tuple(systems), complete)


def _check_tables(checked: tree.Tree, scene: Scene) -> None:
    for name in checked.tables:
        if (
            isinstance(name, str)
            and name != SOLID
            and len(set(map(len, scene.tables.get(name, ())))) != 1
        ):
            raise WireError(f"the scene has no table {name!r} with equal rows")


def _kinds_of(
    checked: tree.Tree, kinds: Mapping[str, type[Component]]
) -> tuple[type[Component], ...]:
    kinds = {"Input": Input, **kinds}
    for part in checked.parts:
        cells = kinds[part.name]._columns.values() if part.name in kinds else None
        if cells is None or not {(c.name, c.storage.wire) for c in cells}.issuperset(part.fields):
            raise WireError(f"the scene has no such component as its {part.name!r}")
    return tuple(kinds[part.name] for part in checked.parts)
