"""The moments of a race that the projector shows."""

import esper

from game.api import name_of, world
from game.components import Bot
from game.modes.race.laps import PLACING_TICKS, LapDone, Progress, RaceSettings, has_finished

FRONT = 5  # places in which an overtake is news
CLOSE_SECONDS = 0.4
SETTLING_SECONDS = 3  # The start is one long scramble.


class Highlights(esper.Processor):
    def __init__(self) -> None:
        self._order: list[int] = []

    def process(self, dt: float) -> None:
        here = world()
        if here.tick % PLACING_TICKS != 2 or here.endless:
            return
        rows = here.rows(Progress)
        scores = here.columns(Progress).score[rows]
        before, self._order = (
            self._order,
            here.entities(rows[(-scores).argsort(kind="stable")[:FRONT]]),
        )
        if here.round_time < SETTLING_SECONDS:
            return
        for place, (car, other) in enumerate(zip(self._order, before, strict=False), 1):
            if car != other and here.has(other, Progress):
                interest = (place == 1) + (not here.has(car, Bot))
                names = {"name": name_of(car), "other": name_of(other)}
                here.highlight(
                    "race.overtakes", car, interest=interest, replay=False, n=place, **names
                )
                return


def mark_lap(lap: LapDone) -> None:
    here = world()
    progress, name = here.get(lap.car, Progress), name_of(lap.car)
    others = [each for car, each in esper.get_component(Progress) if car != lap.car]
    ahead = [each for each in others if each.laps >= progress.laps]
    if not has_finished(progress.score):
        if not ahead and progress.laps == here.settings(RaceSettings).laps - 1:
            here.highlight("race.last_lap", lap.car, interest=2, name=name)
    elif not ahead:
        here.highlight("race.wins", lap.car, interest=3, name=name)
    elif len(ahead) == 1 and (gap := ahead[0].score - progress.score) < CLOSE_SECONDS:
        here.highlight(
            "race.close", lap.car, interest=3, replay=True, name=name, gap=f"{abs(gap):.2f}"
        )
