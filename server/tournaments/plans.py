"""Checks a plan against this server's games, whether it comes from a file or from the console."""

from collections.abc import Sequence

from msgspec.structs import replace

import assets
from game.common.files import read_as
from game.common.labels import printable
from game.common.names import tidy_code
from netcode.protocol.commands import ARENA
from netcode.protocol.plan import AUTO, CUP, Plan, RoundPlan
from server.refusal import RefusedError
from server.rooms.modes import ModeRegistry
from server.tournaments.formats import FORMATS

DEFAULT_EVENT = assets.FOLDER / "events" / "default.toml"
READY_CUP = read_as(assets.FOLDER / "events" / "cup.toml", Plan)


def checked(plan: Plan, modes: ModeRegistry) -> Plan:
    """With every word spelled as the server spells it."""
    if tidy_code(plan.code) == ARENA:
        raise _bad("code: that is the arena's")
    if not (name := printable(plan.name)):
        raise _bad("name: it is blank")
    if (format_ := plan.format.strip().lower()) not in FORMATS:
        raise _bad(f"format: choose from {', '.join(FORMATS)}")
    if plan.points and format_ != CUP:
        raise _bad('points: only a cup has them, so add format = "cup"')
    if list(plan.points) != sorted(plan.points, reverse=True):
        raise _bad("points: begin with the winner's, and give no later place more")
    if plan.starts_at and not 2000 <= plan.starts_at.year < 3000:
        raise _bad("starts_at: the year is out of range")
    rounds = tuple(_round(each, f"rounds[{n}]", modes) for n, each in enumerate(plan.rounds))
    # In this machine's zone, which is also what a time without one means.
    opens = plan.starts_at and plan.starts_at.astimezone()
    return replace(plan, name=name, format=format_, rounds=rounds, starts_at=opens)


def with_rounds(plan: Plan, rounds: Sequence[RoundPlan], modes: ModeRegistry) -> Plan:
    """Only new rounds are checked, so two whose mods have gone can be mended one at a time."""
    checked_rounds = (
        each if each in plan.rounds else _round(each, f"rounds[{n}]", modes)
        for n, each in enumerate(rounds)
    )
    return replace(plan, rounds=tuple(checked_rounds))


def _round(plan: RoundPlan, path: str, modes: ModeRegistry) -> RoundPlan:
    groups = plan.groups if isinstance(plan.groups, int) else plan.groups.strip().lower()
    if isinstance(groups, str) and groups != AUTO:
        raise _bad(f'{path}.groups: give a number without quotes, or "{AUTO}"')
    try:
        setup = modes.set_up(plan.mode, plan.choices, in_event=True)
    except RefusedError as error:
        field = f"choices.{error.details['key']}" if "key" in error.details else "mode"
        raise _bad(f"{path}.{field}: choose from {error.details['names']}") from None
    return replace(plan, mode=setup.mode, choices=setup.choices, groups=groups)


def _bad(cause: str) -> RefusedError:
    return RefusedError("ERR_BAD_PLAN", cause=cause)
