"""Which part of the map is on the 800 x 600 sheet. Points are complex numbers."""

import cmath
import math

from netcode.basics import VIEW_HEIGHT, VIEW_WIDTH, Array
from netcode.protocol.display import Backdrop

MIDDLE = complex(VIEW_WIDTH, VIEW_HEIGHT) / 2
# What the HUD leaves free above the hint: beside the ranking, or between that and the values. Each
# is a left, a top, a right and a bottom. In a wide window they grow, as the HUD moves to its sides.
CLEAR_AREAS = (14, 66, 594, 552), (200, 52, 600, 552)
SMALLEST_VIEW = 200  # A long question goes over the map, rather than leave it less height.
CHASE_ZOOM, CHASE_LEAD = 0.95, 135  # px of the map between the player and the middle
CHASE_SECONDS = 0.22


class Camera:
    """The map's `centre` is drawn at `anchor`, zoomed and rotated by `turn`."""

    def __init__(self) -> None:
        self.centre, self.anchor, self.turn = 0j, MIDDLE, 1 + 0j
        self.spare = 0j  # what is seen past each edge of the sheet
        self.tilt = 1 + 0j  # of a whole map that is turned, and so of the stick
        self._heading: float | None = None

    @property
    def shift(self) -> complex:
        return self.anchor - self.centre * self.turn

    @property
    def up(self) -> complex:
        """On the map."""
        return -1j * abs(self.turn) / self.turn

    def aim(
        self,
        backdrop: Backdrop,
        focus: complex,
        heading: float | None,
        north_up: bool,
        dt: float,
        covered_from: float = VIEW_HEIGHT,
    ) -> None:
        """A whole map keeps above `covered_from` on the sheet."""
        self.centre, self.anchor, self.turn, self.tilt = focus, MIDDLE, 1 + 0j, 1 + 0j
        if backdrop.camera == "whole":
            self._fit(backdrop, covered_from)
        elif backdrop.camera == "chase" and heading is not None:
            last = heading if self._heading is None else self._heading
            swing = math.remainder(heading - last, math.tau) * -math.expm1(-dt / CHASE_SECONDS)
            self._heading = last + swing
            self.centre += cmath.rect(CHASE_LEAD, self._heading)
            self.turn = cmath.rect(CHASE_ZOOM, 0 if north_up else -math.pi / 2 - self._heading)

    def _fit(self, backdrop: Backdrop, covered_from: float) -> None:
        self.centre, best = complex(backdrop.width, backdrop.height) / 2, 0.0
        sizes = {1 + 0j: (backdrop.width, backdrop.height)}
        if backdrop.turns:
            sizes[1j] = backdrop.height, backdrop.width
        for tilt, (across, down) in sizes.items():
            for left, top, right, lowest in CLEAR_AREAS:
                bottom = max(top + SMALLEST_VIEW, min(lowest, covered_from - 6))
                zoom = min((right - left + 2 * self.spare.real) / across, (bottom - top) / down)
                if zoom > best:
                    best, self.tilt, self.turn = zoom, tilt, zoom * tilt
                    furthest = right + self.spare.real - across * zoom / 2
                    self.anchor = complex(min(MIDDLE.real, furthest), (top + bottom) / 2)

    def stay_on(self, backdrop: Backdrop) -> None:
        """For one that follows. A map that is smaller than the view goes in its middle."""
        x, y = self.centre.real, self.centre.imag
        half_x, half_y = min(MIDDLE.real, backdrop.width / 2), min(MIDDLE.imag, backdrop.height / 2)
        x = max(half_x, min(x, backdrop.width - half_x))
        y = max(half_y, min(y, backdrop.height - half_y))
        self.centre = complex(x, y)

    def look_along(self, eye: complex, angle: float) -> None:
        """For the perspective view, whose small things come from the map just ahead of its eye."""
        self.centre, self.anchor = eye + cmath.rect(VIEW_HEIGHT / 2, angle), MIDDLE
        self.turn = cmath.rect(1, -math.pi / 2 - angle)

    def to_map(self, on_sheet: complex) -> complex:
        return (on_sheet - self.shift) / self.turn

    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom of a box on the map that holds all that is seen."""
        half = MIDDLE + self.spare
        offsets = half, -half, half.conjugate(), -half.conjugate()
        corners = [self.to_map(MIDDLE + offset) for offset in offsets]
        xs, ys = [each.real for each in corners], [each.imag for each in corners]
        return min(xs), min(ys), max(xs), max(ys)

    def sees(self, x: Array, y: Array, radius: Array | float) -> Array:
        off = (x + 1j * y) * self.turn + (self.shift - MIDDLE)
        half, reach = MIDDLE + self.spare, radius * abs(self.turn)
        seen: Array = (abs(off.real) < half.real + reach) & (abs(off.imag) < half.imag + reach)
        return seen
