"""Two players of either client on a Harness, with a record of all that their screens drew."""

import bisect
import contextlib
import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from benchmarks.browsers import FRAME_TICKS, Browser, Browsers
from game.client.net.native_session import NativeSession
from game.client.net.session import Stick
from game.components import Position
from netcode.transport.conditioner import Conditions
from server.matches.seat import Seat
from server.testing.harness import Harness, HarnessClient


class Drawn(NamedTuple):
    """By id in a snapshot. An own shot that the server has not yet sent has its tick, below 0."""

    tick: float
    places: Mapping[int, complex]


class Screen:
    def __init__(self, client: Browser | HarnessClient) -> None:
        self._client = client
        self.frames: list[Drawn] = []

    @property
    def seat(self) -> Seat:
        return self._client.seat

    @property
    def tick(self) -> float:
        return self.frames[-1].tick

    def place_of(self, row: int) -> complex:
        return self.frames[-1].places[row]

    def step_of(self, row: int) -> complex:
        """In a tick, as the eye judges it from the last tenth of a second."""
        earlier, now = self.frames[-7], self.frames[-1]
        moved = now.places[row] - earlier.places.get(row, now.places[row])
        return moved / max(now.tick - earlier.tick, 1)

    def steer(self, way: complex, presses: bool = False, aim: float | None = None) -> None:
        way /= max(abs(way), 1)
        if isinstance(self._client, Browser):
            self._client.stick = Stick(way.real, way.imag, int(presses), aim)
        else:
            self._client.steer(way.real, way.imag, int(presses))
            if aim is not None:
                self._client.aim(aim)

    def look(self) -> None:
        if isinstance(self._client, Browser):
            self.frames.append(Drawn(self._client.frame.tick, self._client.frame.places))
            return
        session = self._client.session
        if isinstance(session, NativeSession) and (match := session.match):
            shots = {-tick: entity for tick, entity in match.own_shots.entity_of.items()}
            places = {
                id_: complex(*match.world.get(entity, Position))
                for id_, entity in (match.applier.entity_of | shots).items()
                if match.world.has(entity, Position)
            }
            self.frames.append(Drawn(session.shown.tick, places))

    def least_distance(self, tools: Sequence[int], target: int, first: float, last: float) -> float:
        """Between two things, from one tick to another. The first of the `tools` that is drawn
        counts. The eye joins each frame to the next with a straight line."""
        start = max(0, bisect.bisect_left(self.frames, first, key=lambda each: each.tick) - 1)
        least = math.inf
        for before, after in itertools.pairwise(self.frames[start : start + int(last - first) + 3]):
            ways = [_way(each, tools, target) for each in (before, after)]
            if before.tick > last or after.tick <= before.tick or ways[1] is None:
                continue
            end, begin = ways[1], ways[1] if ways[0] is None else ways[0]
            low, high = ((t - before.tick) / (after.tick - before.tick) for t in (first, last))
            nearest = -(begin / (end - begin)).real if end != begin else 0
            share = min(max(nearest, low, 0), high, 1)
            least = min(least, abs(begin + (end - begin) * share))
        return least


def _way(frame: Drawn, tools: Sequence[int], target: int) -> complex | None:
    tool = next((frame.places[each] for each in tools if each in frame.places), None)
    return None if tool is None or target not in frame.places else frame.places[target] - tool


@contextlib.contextmanager
def screens_on(
    game: Harness, links: Sequence[Conditions], desktop: bool
) -> Iterator[tuple[list[Screen], Callable[[], list[Screen]]]]:
    """With a function that plays one tick, and returns the screens that then drew a frame."""
    with Browsers(game, lists_places=True) as browsers:
        game.set_frame_ticks(FRAME_TICKS)
        join = game.connect if desktop else browsers.join
        screens = [Screen(join(f"p{n}", link)) for n, link in enumerate(links)]

        def step() -> list[Screen]:
            if desktop:
                game.run(ticks=1)
            else:
                browsers.step()
            due = screens[game.ticks % FRAME_TICKS :: FRAME_TICKS]
            for screen in due:
                screen.look()
            return due

        yield screens, step
