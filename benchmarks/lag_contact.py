"""Whether a tackle, a shove or a shot counts as the player saw it."""

import math
import statistics
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from unittest import mock

from benchmarks.duels import Attempt, Duel, KickOffs, Races, Shots, Shoves, Tackles
from benchmarks.screens import screens_on
from netcode.basics import TICK_RATE
from netcode.transport.conditioner import Conditions
from server.matches.inputs import Inputs
from server.testing.harness import Harness

Kind = TypeVar("Kind", bound=Duel)
USUAL = Conditions(lag=100, jitter=20)
ATTEMPTS, RACES = 500, 600
SETTLING_TICKS = 4 * TICK_RATE  # for the clocks, and the countdown
MISS = 2.0  # px


class Setting(NamedTuple):
    links: tuple[Conditions, Conditions] = USUAL, USUAL
    desktop: bool = False
    rewinds: bool = True
    extrapolates: bool = False  # rivals are drawn in the present, as cars are


SETTINGS = {
    "off": Setting(rewinds=False),
    "at_200ms": Setting((Conditions(lag=200, jitter=20),) * 2),
    "desktop": Setting(desktop=True),
    "extrapolated": Setting(extrapolates=True),
}
UNEQUAL = Setting((Conditions(lag=30, jitter=5), Conditions(lag=150, jitter=5)))


def play(kind: type[Kind], setting: Setting, is_done: Callable[[Kind], bool], seed: int) -> Kind:
    options: dict[str, Any] = dict(kind.options)
    mods = [Path(__file__).parent.parent / each for each in options.pop("mods", ())]
    apply = Inputs.apply

    def apply_without_lag(inputs: Inputs, lags: Any) -> None:
        apply(inputs, lags)
        lags.fill(0)

    with (
        mock.patch.object(Inputs, "apply", apply if setting.rewinds else apply_without_lag),
        Harness(mods, seed=seed, **options) as game,
        screens_on(game, setting.links, setting.desktop) as (screens, step),
    ):
        if not game.room.match:
            for _ in range(TICK_RATE):
                step()
            game.room.start()
        game.match.world.limit_time(None)
        if setting.extrapolates:
            game.match.meter.extrapolate("Position")
        for _ in range(SETTLING_TICKS):
            step()
        duel = kind(game, screens, seed)
        while not is_done(duel):
            for screen in step():
                duel.act(screen)
            duel.judge()
        for _ in range(TICK_RATE // 2):
            step()
        return duel


def contacts(kind: type[Duel], setting: Setting, count: int, seed: int) -> dict[str, float]:
    attempts = play(kind, setting, lambda duel: len(duel.attempts) >= count, seed).attempts
    gaps = [(each.counted, _gap_for_the_actor(each)) for each in attempts]
    seen = [counted for counted, gap in gaps if gap <= 0]
    counted = [gap for counted, gap in gaps if counted]
    prices = [_gap_for_the_victim(each) for each in attempts if each.counted]
    drawn = [each for each in prices if each < math.inf]  # A close shot hits before it is sent.
    return {
        "attempts": len(attempts),
        "seen": len(seen),
        "counted": len(counted),
        "phantom_percent": round(100 * seen.count(False) / len(seen), 1),
        "unseen_percent": round(100 * sum(gap > MISS for gap in counted) / len(counted), 1),
        "victim_px": round(statistics.median(drawn), 1),
        "victim_unwarned_percent": round(100 - 100 * len(drawn) / len(prices), 1),
    }


def _gap_for_the_actor(attempt: Attempt) -> float:
    """A contact that counted is followed for one more frame, which is the one that shows it."""
    last = attempt.last + 2 * attempt.counted
    apart = attempt.actor.least_distance(attempt.tools, attempt.target, attempt.first, last)
    return apart - attempt.reach


def _gap_for_the_victim(attempt: Attempt) -> float:
    """When their screen showed the tick at which it counted."""
    tool, tick = attempt.tools[-1:], attempt.last
    return max(0, attempt.victim.least_distance(tool, attempt.target, tick, tick) - attempt.reach)


def race(kind: type[Races], setting: Setting, count: int, seed: int) -> float:
    """The percentage that the player on the quicker link wins."""
    duel = play(kind, setting, lambda duel: len(duel.winners) >= count, seed)
    return round(100 * duel.winners.count(duel.screens[0]) / len(duel.winners), 1)


def run(seed: int) -> dict[str, object]:
    kinds = {"tackle": Tackles, "shove": Shoves, "shot": Shots}
    races = {
        "": (Races, UNEQUAL),
        "off_": (Races, UNEQUAL._replace(rewinds=False)),
        "kick_off_": (KickOffs, UNEQUAL),
    }
    with ProcessPoolExecutor(2) as pool:
        runs = {
            name: {
                key: pool.submit(
                    contacts, kind, setting, ATTEMPTS * (1 + 3 * (kind is Shots)), seed
                )
                for key, setting in {"": Setting(), **SETTINGS}.items()
            }
            for name, kind in kinds.items()
        }
        shares = {key: pool.submit(race, *how, RACES, seed) for key, how in races.items()}
    found: dict[str, object] = {
        name: each.pop("").result() | {key: run.result() for key, run in each.items()}
        for name, each in runs.items()
    }
    found["loose_ball"] = {
        f"{key}quicker_link_percent": each.result() for key, each in shares.items()
    }
    return found
