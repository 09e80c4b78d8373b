"""Which of a client's own mods it can use on a given server."""

from collections.abc import Mapping

import msgspec

from game.client.match.predictors import predictors
from game.client.problem import Problem
from game.engine.ecs.component import Component, from_layout
from game.engine.ecs.ruleset import Ruleset
from game.engine.mods.catalog import Catalog
from netcode.protocol.notices import Scene


def kinds_for(catalog: Catalog, scene: Scene) -> list[type[Component]]:
    """A component that this client lacks, or has with other fields, is made from its layout."""
    known = {kind._layout: kind for kind in catalog.components.values()}
    return [known.get(layout) or from_layout(layout) for layout in scene.components]


def rules_for(
    catalog: Catalog, scene: Scene, kinds: Mapping[str, type[Component]]
) -> tuple[Ruleset, bool]:
    """With whether they are enough to predict by. A mod's Processor predicts only when the server
    runs the very same version. Its client systems, which change nothing that counts, run anyway."""
    theirs = {mod.name: mod.version for mod in scene.mods}
    unmatched = {name for name, version in catalog.versions.items() if theirs.get(name) != version}
    settings = catalog.configure({})
    for mod in (settings.keys() & scene.settings.keys()) - unmatched:
        try:
            settings[mod] = msgspec.convert(scene.settings[mod], catalog.settings[mod])
        except msgspec.ValidationError:
            continue  # a built-in mode of another release: its defaults will do
    own = (entry for entry in catalog.systems(scene.mode) if entry.side == "client")
    predicted, complete = predictors(catalog, scene, kinds, unmatched)
    components = tuple(catalog.components.values())
    return Ruleset((*predicted, *own), components=components, settings=settings), complete


def mismatches(catalog: Catalog, scene: Scene) -> list[Problem]:
    problems = []
    for mod in scene.mods:
        ours = catalog.versions.get(mod.name)
        if ours is None and mod.predicted:
            problems.append(Problem("mods.missing", mod=mod.name))
        elif ours not in (None, mod.version):
            problems.append(Problem("mods.differs", mod=mod.name, server=mod.version, client=ours))
    return problems
