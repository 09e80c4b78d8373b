"""Which of a client's own mods it can use on a given server."""

import msgspec

from game.client.problem import Problem
from game.engine.ecs.ruleset import Ruleset
from game.engine.mods.catalog import Catalog
from netcode.protocol.notices import Scene


def rules_for(catalog: Catalog, scene: Scene) -> Ruleset:
    """A mod predicts only when the server runs the very same version of it. Its client systems,
    which change nothing that counts, run anyway."""
    theirs = {mod.name: mod.version for mod in scene.mods}
    unmatched = {name for name, version in catalog.versions.items() if theirs.get(name) != version}
    settings = catalog.configure({})
    for mod in (settings.keys() & scene.settings.keys()) - unmatched:
        try:
            settings[mod] = msgspec.convert(scene.settings[mod], catalog.settings[mod])
        except msgspec.ValidationError:
            continue  # a built-in mode of another release: its defaults will do
    own = (entry for entry in catalog.systems(scene.mode) if entry.side == "client")
    return Ruleset(
        systems=(*catalog.prediction(scene.mode, scene.predicted, unmatched), *own),
        components=tuple(catalog.components.values()),
        settings=settings,
    )


def mismatches(catalog: Catalog, scene: Scene) -> list[Problem]:
    problems = []
    for mod in scene.mods:
        ours = catalog.versions.get(mod.name)
        if ours is None and mod.predicted:
            problems.append(Problem("mods.missing", mod=mod.name))
        elif ours not in (None, mod.version):
            problems.append(Problem("mods.differs", mod=mod.name, server=mod.version, client=ours))
    return problems
