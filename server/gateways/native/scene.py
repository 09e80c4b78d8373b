"""A match, as a client needs to know it before its first snapshot."""

import msgspec

from game.engine.ecs.ruleset import SystemEntry, is_built_in
from game.engine.rules.system import rule_of
from netcode.protocol.notices import Scene
from netcode.protocol.snapshot import heading_among
from server.matches.match import Match
from server.matches.prediction import offer


def describe(match: Match, snapshot_ticks: int) -> Scene:
    world, mode, catalog = match.world, match.mode, match.context.catalog
    # Settings may hold secrets, so only those of a mod with code on the clients are sent.
    shared = {entry.mod for entry in catalog.systems(mode.name) if _runs_on_clients(entry)}
    offered = offer(world.running_systems(), tuple(world.ruleset.settings.values()))
    layouts = tuple(kind._layout for kind in world.replicated if kind._layout)
    return Scene(
        epoch=0,
        match=match.number,
        mode=mode.name,
        snapshot_ticks=snapshot_ticks,
        begins=world.round_began,
        ends=world.ends,
        backdrop=world.backdrop,
        controls=catalog.controls(mode.name, world.ruleset.off),
        components=layouts,
        angles=heading_among(layouts) >= 0,
        predicted=offered.names,
        rules=offered.rules,
        predictable=offered.complete and not match.inputs.at_once,
        mods=catalog.mod_infos(mode.name, world.ruleset.off),
        readouts=mode.readouts,
        tables=world.tables,
        level=world.tiles.number if world.tiles else 0,
        settings={
            mod: msgspec.to_builtins(settings)
            for mod, settings in world.ruleset.settings.items()
            if mod in shared
        },
    )


def _runs_on_clients(entry: SystemEntry) -> bool:
    """A mod's predicted rule does not: its tree has the few settings that it uses."""
    if entry.side == "predicted":
        return is_built_in(entry.kind) or not rule_of(entry.kind)
    return entry.side == "client"
