"""A camera that looks along the map from behind the player, and projects it onto the sheet."""

import cmath
import math
from typing import get_args

import numpy as np

from game.render.shapes import Figure
from netcode.basics import VIEW_HEIGHT, VIEW_WIDTH, Array
from netcode.protocol.display import Backdrop, Perspective, Skyline

SKYLINES = get_args(Skyline)
# Where the horizon and the player are, as shares of the view's height from its top.
HORIZON, PLAYER_AT = 0.36, 0.76
FOCAL_OF_HEIGHT, FOCAL_OF_WIDTH = 0.95, 1.1  # the focal length is the lesser of these shares
BEHIND, RUSH_BEHIND, RUSH_WIDENING = 118.0, 14.0, 0.16  # px, px more under turbo, and a share
SWING_SECONDS, LEAN_SECONDS, RUSH_SECONDS = 0.16, 0.2, 0.3
LEAN, DRIFT_LEAN = 0.07, 0.24  # radians for each by which the camera lags
NEAREST, TAGS_WITHIN = 40.0, 650.0  # px ahead of the eye
NORTH = -math.pi / 2


class PerspectiveCamera:
    def __init__(self) -> None:
        self.eye, self.angle = 0j, NORTH
        self.height = self.focal = 1.0
        self.roll = self.rush = self.seconds = 0.0
        self._is_placed = False

    def aim(
        self, focus: complex, heading: float | None, drifting: bool, rushing: bool, dt: float
    ) -> None:
        """Without a `heading` it looks north, so that a stick's directions stay true."""
        lag = math.remainder((NORTH if heading is None else heading) - self.angle, math.tau)
        self.angle += lag * (_ease(dt, SWING_SECONDS) if self._is_placed else 1)
        lean = min(max(lag, -0.6), 0.6) * (DRIFT_LEAN if drifting else LEAN) * self._is_placed
        self.roll += (lean - self.roll) * _ease(dt, LEAN_SECONDS)
        self.rush += (rushing - self.rush) * _ease(dt, RUSH_SECONDS)
        focal = min(VIEW_HEIGHT * FOCAL_OF_HEIGHT, VIEW_WIDTH * FOCAL_OF_WIDTH)
        self.height = BEHIND * (PLAYER_AT - HORIZON) * VIEW_HEIGHT / focal
        self.focal = focal * (1 - RUSH_WIDENING * self.rush)
        self.eye = focus - cmath.rect(BEHIND + RUSH_BEHIND * self.rush, self.angle)
        self.seconds, self._is_placed = (self.seconds + dt) % 1000, True

    def uniforms(
        self, backdrop: Backdrop, look: Perspective, spare: complex
    ) -> dict[str, tuple[float, ...]]:
        """As assets/shaders/view.glsl names them, for a window with `spare` around the sheet."""
        width, height = VIEW_WIDTH + 2 * spare.real, VIEW_HEIGHT + 2 * spare.imag
        across, up = 2 * self.focal / width, 2 * self.focal / height
        return {
            "eye": (self.eye.real, self.eye.imag, self.height, self.angle),
            "lens": (across, up, (1 - 2 * HORIZON) * VIEW_HEIGHT / height, self.roll),
            "tints": (look.sky, look.haze, look.land, backdrop.colour),
            "mood": (SKYLINES.index(look.skyline), look.night, self.seconds, self.rush),
            "map": (backdrop.width, backdrop.height, backdrop.grid, backdrop.camera != "chase"),
        }

    def ahead(self, places: Array) -> Array:
        distances: Array = ((places - self.eye) * cmath.rect(1, -self.angle)).real
        return distances

    def project(self, places: Array, heights: Array | float) -> tuple[Array, Array]:
        """Points on the sheet, and how large a px of the map is there: 0 behind the eye."""
        seen = (places - self.eye) * cmath.rect(1, -self.angle)
        zoom = np.where(seen.real > NEAREST, self.focal / np.maximum(seen.real, NEAREST), 0)
        offset = (seen.imag + 1j * (self.height - heights)) * cmath.rect(1, -self.roll)
        return complex(VIEW_WIDTH / 2, HORIZON * VIEW_HEIGHT) + offset * zoom, zoom

    def to_map(self, on_sheet: complex) -> complex:
        ray = (on_sheet - complex(VIEW_WIDTH / 2, HORIZON * VIEW_HEIGHT)) * cmath.rect(1, self.roll)
        seen = complex(self.focal, ray.real) * self.height / max(ray.imag, 4)
        return self.eye + seen * cmath.rect(1, self.angle)

    def stand(self, rows: Array, height: float) -> Array:
        """Rows of `Shapes` on the map, as rows on the sheet that face the eye."""
        if not len(rows):
            return rows
        points, zoom = self.project(rows[:, 0] + 1j * rows[:, 1], height)
        rows = rows.copy()
        is_hoop = rows[:, 7] == Figure.HOOP.value  # whose dy is a share
        rows[:, 0], rows[:, 1] = points.real, points.imag
        rows[:, 2] *= zoom
        rows[:, 3] *= np.where(is_hoop, 1, zoom)
        rows[:, 4] *= zoom
        rows[:, 8] += NORTH - self.angle
        standing: Array = rows[zoom > 0]
        return standing


def _ease(dt: float, seconds: float) -> float:
    return -math.expm1(-dt / seconds)
