"""Turns a world into shapes and name tags, in world coordinates. It needs no window."""

import cmath
from typing import NamedTuple

import esper
import numpy as np

from game.components import (
    Bar,
    Bullet,
    Ghost,
    Layer,
    Look,
    Picture,
    Player,
    Position,
    Shape,
    State,
    Status,
)
from game.engine.world.simulation import Simulation
from game.render.bursts import Bursts
from game.render.camera import Camera
from game.render.frames import Animator, SpriteFinder
from game.render.marks import BAR_GAP, Caption, Marks
from game.render.motors import Motors
from game.render.scenery import Scenery
from game.render.shapes import Figure, Shapes, Sprite
from game.render.tiles import draw_tiles
from game.systems.client.interpolation import Trajectory
from game.systems.collision import on_map
from netcode.basics import TICK_RATE, Array

WHITE, SHIELD, HURT, KNOCK = 0xFFFFFF, 0xA8E4FF, 0xFF4D5E, 0xFFD9A0
TRAIL_TICKS, LONGEST_TRAIL = 22, 60
SHIELD_GAP, SHIELD_SECONDS = 8, 5
OFF_SCREEN = 70  # px past the view within which a trail or a tag may still reach in
MOST_TAGS = 40
GHOST_OPACITY = 0.4
HURT_SECONDS = 0.5
AIM_DOTS, AIM_SPACING = 4, 18


class Tag(NamedTuple):
    x: float
    y: float
    text: str
    colour: int


class Render(esper.Processor):
    """Set `world` and `stick`, then `process` fills `shapes`, `tags`, `captions` and `sounds`."""

    world: Simulation

    def __init__(self, shapes: Shapes, camera: Camera) -> None:
        self.camera, self.stick = camera, 0j
        self._scenery: Scenery | None = None
        self.aim: float | None = None
        self.find_sprite: SpriteFinder = lambda frame: None
        self.drawing = Shapes().take()  # its lines
        self.tags: list[Tag] = []
        self.captions: list[Caption] = []
        self.sounds: list[str] = []
        self._shapes = shapes
        self._bursts, self._motors, self._animator = Bursts(), Motors(), Animator()
        self._living: set[int] = set()  # players seen alive in the last frame
        self._hurt_until = 0.0

    @property
    def _is_hurt(self) -> bool:
        return 0 < self._hurt_until - self.world.time <= HURT_SECONDS

    def show_hit(self, place: complex) -> None:
        """At once, without waiting for the server's verdict."""
        if not self._is_hurt:
            self._hurt_until = self.world.time + HURT_SECONDS
            self._bursts.add(place, 45, HURT, 10)
            self.sounds.append("hit")

    def show_tap(self, point: complex) -> None:
        self._bursts.add(point, 40, WHITE, 6)
        self.sounds.append("click")

    def process(self, dt: float) -> None:
        here = self.world
        position, look = here.columns(Position), here.columns(Look)
        rows = here.rows(Position, Look)
        rows = rows[
            self.camera.sees(position.x[rows], position.y[rows], look.size[rows] + OFF_SCREEN)
        ]
        state = self._states(rows)
        living = rows[state != State.DEAD.value]
        is_player = here.store.table(Player).present[living]
        layers = self._layers(living)
        self._animator.advance(here, dt)

        if self._scenery is None or self._scenery.backdrop is not here.backdrop:
            self._scenery = Scenery(here.backdrop)
        self._scenery.draw(self._shapes, self.camera, has_edge=not here.tiles)
        self._show_knocks(self._motors.draw(here, self._shapes, self.camera, dt))
        marks = Marks(here, self._shapes, self.camera, self._motors.angles)
        for layer in np.unique(layers[layers < 0]):
            self._draw_layer(living[layers == layer])
        if here.tiles:
            draw_tiles(here.tiles, self._shapes, self.camera, self.find_sprite)
        marks.draw_under()
        self._shapes.add_rows(self.drawing)
        self._draw_deaths(rows[state == State.DEAD.value], living[is_player])
        for layer in np.unique(layers[layers >= 0]):
            self._draw_layer(living[layers == layer])
        marks.draw_lines(on_things=True)
        marks.draw_rings()
        marks.draw_bars()
        self.captions = marks.captions()
        self._bursts.draw(self._shapes, dt)
        self._draw_canvas_rings()
        self._draw_canvas_lines()
        self.tags = self._name_tags(living) + [Tag(*text) for text in here.canvas.texts[:MOST_TAGS]]

    def _states(self, rows: Array) -> Array:
        status = self.world.store.table(Status)
        return np.where(status.present[rows], status.arrays["state"][rows], State.NORMAL.value)

    def _layers(self, rows: Array) -> Array:
        layer = self.world.store.table(Layer)
        return np.where(layer.present[rows], layer.arrays["number"][rows], 0)

    def _draw_layer(self, rows: Array) -> None:
        """Things, then players, then one's own player, and then bullets."""
        here = self.world
        is_player, is_bullet = (here.store.table(kind).present[rows] for kind in (Player, Bullet))
        is_own = (here.store.entity_at[rows] == here.own) & is_player
        things = rows[~is_player & ~is_bullet]
        largest_first = (-here.columns(Look).size[things]).argsort(kind="stable")
        self._draw_things(things[largest_first])
        self._glow_under_pictures(rows[is_player])
        self._draw_things(rows[is_player & ~is_own])
        self._draw_shields(rows[self._states(rows) == State.PROTECTED.value])
        if here.own and is_own.any():
            self._draw_own(here.own)
        bullets = rows[is_bullet & ~is_player]
        self._draw_things(bullets, np.where(on_map(here, bullets), 1.0, 0.35))  # harmless outside

    def _draw_things(self, rows: Array, opacity: Array | float = 1.0) -> None:
        if not len(rows):
            return
        position, look, line = map(self.world.columns, (Position, Look, Trajectory))
        dx, dy = (
            (step[rows] * -TRAIL_TICKS).clip(-LONGEST_TRAIL, LONGEST_TRAIL)
            for step in (line.dx, line.dy)
        )
        shape = np.where(look.shape[rows] < Figure.LINE.value, look.shape[rows], Shape.BALL.value)
        colour, size = look.colour[rows], look.size[rows]
        if self.world.store.has_any(Ghost):
            opacity *= np.where(self.world.store.table(Ghost).present[rows], GHOST_OPACITY, 1)
        for n, sprite in self._sprites_among(rows):
            shape[n], colour[n] = Figure.PICTURE.value, sprite.number
            dx[n], dy[n] = sprite.width * size[n], sprite.height * size[n]
        self._shapes.add_many(
            shape,
            position.x[rows],
            position.y[rows],
            size,
            colour,
            opacity,
            dx,
            dy,
            self._motors.angles[rows],
        )

    def _sprites_among(self, rows: Array) -> list[tuple[int, Sprite]]:
        """With the index of each. A picture that is not at hand leaves the shape."""
        here = self.world
        if not here.store.has_any(Picture):
            return []
        (indices,) = here.store.table(Picture).present[rows].nonzero()
        frames = (self._animator.frame_of(here, each) for each in here.entities(rows[indices]))
        found = zip(indices.tolist(), map(self.find_sprite, frames), strict=True)
        return [(n, sprite) for n, sprite in found if sprite]

    def _glow_under_pictures(self, players: Array) -> None:
        """Or nobody's colour would show."""
        position, look = self.world.columns(Position), self.world.columns(Look)
        rows = players[[n for n, _ in self._sprites_among(players)]]
        self._shapes.add_many(
            Figure.GLOW,
            position.x[rows],
            position.y[rows],
            look.size[rows] * 2.2,
            look.colour[rows],
        )

    def _show_knocks(self, entities: list[int]) -> None:
        for entity in entities:
            position = self.world.get(entity, Position)
            self._bursts.add(complex(position.x, position.y), 40, KNOCK, 8)
            self.sounds += ["bump"] * (entity == self.world.own)

    def _draw_deaths(self, dead: Array, players: Array) -> None:
        here = self.world
        for entity in here.entities(dead):
            position, look = here.get(entity, Position), here.get(entity, Look)
            self._shapes.add(Figure.HOOP, position.x, position.y, look.size, look.colour, 0.25, 1.5)
            if entity in self._living:
                own = entity == here.own
                place, radius = complex(position.x, position.y), 170 if own else 90
                self._bursts.add(place, radius + look.size, look.colour, 48 if own else 22)
                self.sounds.append("death" if own else "pop")
        living = set(here.entities(players))
        if here.own in living - self._living:
            self.sounds.append("spawn")
        self._living = living

    def _draw_shields(self, rows: Array) -> None:
        here, shapes = self.world, self._shapes
        for entity in here.entities(rows):
            position, until = here.get(entity, Position), here.get(entity, Status).until
            radius = here.get(entity, Look).size + SHIELD_GAP
            # The ring unwinds as protection runs out. The classic protocol does not say when.
            spent = 1 - (until - here.tick) / (SHIELD_SECONDS * TICK_RATE) if until else 0
            shapes.add(Figure.HOOP, position.x, position.y, radius, SHIELD, 0.16, SHIELD_GAP)
            shapes.add(Figure.HOOP, position.x, position.y, radius, SHIELD, 0.9, 2, max(0, spent))

    def _draw_own(self, entity: int) -> None:
        position, look = self.world.get(entity, Position), self.world.get(entity, Look)
        shapes, x, y = self._shapes, position.x, position.y
        colour = HURT if self._is_hurt else look.colour
        shapes.add(Figure.GLOW, x, y, look.size + 46, colour, 0.4)
        rows = np.array([self.world.store.row_of[entity]])
        if self._sprites_among(rows):
            self._draw_things(rows)
            if self.world.backdrop.camera == "whole":  # Nothing else says which player it is.
                shapes.add(Figure.HOOP, x, y, look.size + SHIELD_GAP, WHITE, 1, 3)
        else:
            shapes.add(look.shape, x, y, look.size, colour, angle=self._motors.angles[rows[0]])
            shapes.add(Figure.HOOP, x, y, look.size, WHITE, look.shape < Shape.CAR, 2.5)
        for dot in range(0 if self.aim is None else AIM_DOTS):
            at = complex(x, y) + cmath.rect(look.size + AIM_SPACING * (dot + 1), self.aim or 0)
            shapes.add(Figure.HOOP, at.real, at.imag, 2.5, WHITE, 1 - dot / AIM_DOTS, 5)
        if (push := min(1.0, abs(self.stick))) > 0.08:
            heading = self.stick / abs(self.stick)
            tip = complex(x, y) + heading * (look.size + SHIELD_GAP + 8 + 8 * push)
            for wing in (heading * (-5 + 5j), heading * (-5 - 5j)):
                shapes.add(
                    Figure.LINE,
                    tip.real,
                    tip.imag,
                    1.2,
                    WHITE,
                    0.3 + 0.5 * push,
                    wing.real,
                    wing.imag,
                )

    def _draw_canvas_rings(self) -> None:
        for ring in self.world.canvas.rings:
            self._shapes.add(
                Figure.HOOP, ring.x, ring.y, ring.size + 1, ring.colour, ring.opacity, 2
            )

    def _draw_canvas_lines(self) -> None:
        for line in self.world.canvas.lines:
            self._shapes.add(
                Figure.LINE,
                line.x,
                line.y,
                line.size / 2,
                line.colour,
                line.opacity,
                line.dx,
                line.dy,
            )

    def _name_tags(self, rows: Array) -> list[Tag]:
        position, look = self.world.columns(Position), self.world.columns(Look)
        rows = rows[look.label[rows].astype(bool)]
        places = position.x[rows] + 1j * position.y[rows]
        nearest = abs(places - self.camera.centre).argsort()[:MOST_TAGS]
        rows = rows[nearest]
        gaps = (SHIELD_GAP + 10) / min(1, abs(self.camera.turn)) ** 0.5
        gaps += BAR_GAP * self.world.store.table(Bar).present[rows]
        above = places[nearest] + self.camera.up * (look.size[rows] + gaps)
        own = self.world.store.entity_at[rows] == self.world.own
        columns = above.real, above.imag, look.label[rows], np.where(own, WHITE, look.colour[rows])
        return [Tag(*tag) for tag in zip(*(column.tolist() for column in columns), strict=True)]
