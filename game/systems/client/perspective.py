"""Turns a world into the perspective view's solids, and into what is drawn over them."""

from collections.abc import Iterator

import numpy as np

from game.components import Bar, Ghost, Heading, Look, Motor, Player, Position, State
from game.render.camera import Camera
from game.render.marks import BAR_GAP, LARGEST_TEXT, Caption, Marks
from game.render.motors import FLAME
from game.render.perspective import TAGS_WITHIN, PerspectiveCamera
from game.render.shapes import Shapes
from game.render.solids import (
    FADE_FROM,
    FADE_TO,
    SPIN,
    SPINNING,
    Batch,
    Solids,
    fixed_solids,
    model_of,
    patches,
    rows_of,
    shadows,
)
from game.systems.client.render import GHOST_OPACITY, MOST_TAGS, WHITE, Render, Tag
from netcode.basics import Array
from netcode.protocol.display import Backdrop

RING_HEIGHT, BAR_HEIGHT, TEXT_HEIGHT = 10, 26, 16  # px above the ground
BURST_SCALE = 0.4  # or one beside the player would fill the view
TAG_WIDTH, TAG_HEIGHT = 60, 16  # on the sheet: a tag this near to a nearer one is left out
_SPINS = np.isin(np.arange(256), SPINNING)


class SwitchableRender(Render):
    """While `in_perspective` it fills `fixed` and `moving`, and the rest is on the sheet."""

    def __init__(self, shapes: Shapes, camera: Camera) -> None:
        super().__init__(shapes, camera)
        self.in_perspective, self.view = False, PerspectiveCamera()
        self.fixed = self.moving = Solids([], [])
        self._backdrop: Backdrop | None = None

    def process(self, dt: float) -> None:
        here, view, shapes = self.world, self.view, self._shapes
        if not (self.in_perspective and (look := here.backdrop.perspective)):
            super().process(dt)
            return
        if here.backdrop != self._backdrop:
            self.fixed = fixed_solids(here.backdrop, look)
        self._backdrop = here.backdrop
        self.camera.look_along(view.eye, view.angle)
        rows = here.rows(Position, Look)
        state = self._states(rows)
        living = rows[state != State.DEAD.value]
        is_player = here.store.table(Player).present[living]

        self._animator.advance(here, dt)
        self._show_knocks(self._motors.draw(here, shapes, self.camera, dt))
        marks = Marks(here, shapes, self.camera, self._motors.angles)
        marks.draw_under()
        marks.draw_lines(on_things=True)
        self._draw_canvas_lines()
        ground, things = patches(shapes.take()), self._solids_of(living)
        standing = list(self._batches(living, things))
        self.moving = Solids([ground, Batch("SPOT", shadows(things))], standing)

        self._draw_deaths(rows[state == State.DEAD.value], living[is_player])
        self._draw_shields(rows[state == State.PROTECTED.value])
        self._draw_canvas_rings()
        marks.draw_rings()
        self._bursts.draw(shapes, dt, BURST_SCALE)
        low = view.stand(shapes.take(), RING_HEIGHT)
        marks.draw_bars()
        shapes.add_rows(np.concatenate([low, view.stand(shapes.take(), BAR_HEIGHT)]))
        self.tags = list(self._standing_tags(living))
        self.captions = [each for each in map(self._standing, marks.captions()) if each.width]

    def _solids_of(self, rows: Array) -> Array:
        here, table = self.world, self.world.store.table
        look, places = here.columns(Look), self._places(rows)
        spins = _SPINS[look.shape[rows] & 0xFF] & ~table(Heading).present[rows]
        angles = self._motors.angles[rows] + spins * self.view.seconds * SPIN
        near = ((self.view.ahead(places) - FADE_TO) / (FADE_FROM - FADE_TO)).clip(0, 1)
        opacity = near * np.where(table(Ghost).present[rows], GHOST_OPACITY, 1)
        return rows_of(
            places, angles, (look.size[rows],) * 3, look.colour[rows] & 0xFFFFFF, opacity
        )

    def _batches(self, rows: Array, things: Array) -> Iterator[Batch]:
        """Those that can be seen through come last."""
        shape = np.where(things[:, 8] > 0, self.world.columns(Look).shape[rows], -1)
        for n, sprite in self._sprites_among(rows):
            card, shape[n] = things[n : n + 1].copy(), -1
            card[0, 3:7] *= 0, 1, sprite.width, sprite.height
            card[0, 3] = self.view.angle
            yield Batch("CARD", card, sprite.number)
        motor = self.world.store.table(Motor)
        if len(hot := things[motor.present[rows] & motor.arrays["boosting"][rows]]):
            hot[:, 4] *= 1 + 0.06 * np.sin(self.view.seconds * 70)
            hot[:, 7] = FLAME
            yield Batch("FLAMES", hot)
        for part in things[:, 8] == 1, things[:, 8] < 1:
            for each in set(shape[part].tolist()) - {-1}:
                yield Batch(model_of(each), things[part & (shape == each)])

    def _standing_tags(self, rows: Array) -> Iterator[Tag]:
        here, look = self.world, self.world.columns(Look)
        rows = rows[look.label[rows].astype(bool) & (here.store.entity_at[rows] != here.own)]
        heights = look.size[rows] * 1.3 + 2 * BAR_GAP * here.store.table(Bar).present[rows]
        points, zooms = self.view.project(self._places(rows), heights)
        least, most = self.view.focal / TAGS_WITHIN, self.view.focal / FADE_FROM
        tags = zip(zooms.tolist(), points.tolist(), look.label[rows], strict=True)
        taken: list[complex] = []
        for zoom, at, label in sorted(tags, key=lambda tag: -tag[0]):
            gaps = (at - each for each in taken)
            is_free = all(abs(gap.real) > TAG_WIDTH or abs(gap.imag) > TAG_HEIGHT for gap in gaps)
            if least < zoom < most and len(taken) < MOST_TAGS and is_free:
                taken.append(at)
                yield Tag(at.real, at.imag - 10, label, WHITE)
        for x, y, text, colour in here.canvas.texts[:MOST_TAGS]:
            (at,), (zoom,) = self.view.project(np.array([complex(x, y)]), TEXT_HEIGHT)
            if zoom:
                yield Tag(at.real, at.imag, text, colour)

    def _standing(self, caption: Caption) -> Caption:
        (at,), (zoom,) = self.view.project(np.array([caption.point]), TEXT_HEIGHT)
        size = min(max(1, round(caption.size * zoom)), LARGEST_TEXT)
        return caption._replace(
            point=at, width=caption.width / caption.size * size * (zoom > 0), size=size
        )

    def _places(self, rows: Array) -> Array:
        position = self.world.columns(Position)
        places: Array = position.x[rows] + 1j * position.y[rows]
        return places
