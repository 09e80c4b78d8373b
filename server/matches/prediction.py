"""What clients are given to predict a mode with."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.components import Bot, Input, Player, Position, Velocity
from game.engine.ecs.ruleset import Settings, SystemEntry, is_built_in
from game.engine.mods.catalog import Catalog
from game.engine.rules.rule import Program, Rule
from game.engine.rules.system import compile_soon, rule_of
from game.engine.rules.tree import MOST_STEPS


class Offer(NamedTuple):
    names: tuple[str, ...]  # of the predicted systems, in running order
    rules: dict[str, str]  # the trees of those that are rules
    complete: bool  # no other system is known to move a player


def offer(systems: Iterable[SystemEntry], settings: Sequence[Settings]) -> Offer:
    names, rules, complete, steps = [], {}, True, 0
    lengths: dict[Rule, int] = {}
    for entry in systems:
        rule = rule_of(entry.kind)
        if entry.side == "predicted" and rule is None:
            names.append(entry.name)
        elif entry.side == "predicted" and rule and (program := _for_clients(rule, settings)):
            lengths[rule] = program.steps
            if (steps := steps + program.steps) > MOST_STEPS:
                longest = max(
                    lengths, key=lambda each: (not is_built_in(each.function), lengths[each])
                )
                longest.warn(f"with the mode's other rules it could take over {MOST_STEPS} steps")
                return Offer((), {}, False)
            names.append(entry.name)
            rules[entry.name] = program.text
        elif _replaces_motion(entry) or (entry.side == "predicted" and rule and _steers(rule)):
            complete = False
    return Offer(tuple(names), rules, complete)


def prepare(catalog: Catalog, settings: Sequence[Settings]) -> None:
    """Gives the warnings about rules, and asks for their machine code, now and not in a round."""
    for mode in catalog.modes:
        offer(systems := catalog.systems(mode), settings)
        for rule in (rule_of(entry.kind) for entry in systems if entry.side != "client"):
            if program := rule and rule.program(settings):
                compile_soon(program)


def _for_clients(rule: Rule, settings: Sequence[Settings]) -> Program | None:
    if not (program := rule.program(settings)):
        return None
    unsent = [kind.__name__ for kind in program.kinds if not (kind._layout or kind is Input)]
    if unsent and _steers(rule):
        rule.warn(
            f"clients are not sent {unsent[0]}. "
            f'Write class {unsent[0]}(Component, replicated="owner")'
        )
    return None if unsent else program


def _takes(rule: Rule, *kinds: type) -> bool:
    return any(each.kind in kinds and not each.optional for each in rule.components)


def _steers(rule: Rule) -> bool:
    """Whether it is written to move people."""
    return (
        _takes(rule, Position, Velocity) and _takes(rule, Input, Player) and not _takes(rule, Bot)
    )


def _replaces_motion(entry: SystemEntry) -> bool:
    while old := entry.replaced:
        rule, entry = rule_of(old.kind), old
        if old.side == "predicted" and rule and _takes(rule, Position, Velocity):
            return True
    return False
