"""Which frame of a picture an entity shows."""

from collections.abc import Callable
from typing import NamedTuple

from game.components import Animation, Facing, Picture
from game.engine.ecs.component import values_of
from game.engine.world.simulation import Simulation
from game.render.shapes import Sprite

MOST_FRAMES = 64
PIXEL_ART_HEIGHT = 32  # A picture that is no higher keeps its sharp pixels.


class Frame(NamedTuple):
    """The one that is `steps` on from `first`, where after `last` they begin anew."""

    name: str
    frames: int | None = None  # in the strip; 0 for square ones; None without an Animation
    first: int = 0
    last: int = 0
    steps: int = 0
    mirrored: bool = False

    def index_among(self, count: int) -> int:
        first, last = self.first % count, self.last % count
        return first + self.steps % (max(0, last - first) + 1)


SpriteFinder = Callable[[Frame], Sprite | None]  # None for a picture that is not at hand


class Animator:
    """An animation starts when it is first seen, and again whenever it is changed."""

    def __init__(self) -> None:
        self._playing: dict[int, tuple[object, float]] = {}  # by entity: what, and for how long

    def advance(self, here: Simulation, dt: float) -> None:
        before, self._playing = self._playing, {}
        for entity in here.store.holders(Animation):
            parts = here.store.components_of(entity)
            what = Picture in parts and parts[Picture].name, values_of(parts[Animation])
            was, seconds = before.get(entity, (None, 0.0))
            self._playing[entity] = what, seconds + dt if what == was else 0.0

    def frame_of(self, here: Simulation, entity: int) -> Frame:
        parts = here.store.components_of(entity)
        name, mirrored = parts[Picture].name, Facing in parts and parts[Facing].left
        if entity not in self._playing:
            return Frame(name, mirrored=mirrored)
        animation = parts[Animation]
        steps = int(self._playing[entity][1] * abs(animation.rate))
        return Frame(name, animation.frames, animation.first, animation.last, steps, mirrored)
