"""A pen that measures in a frame's pixels, from (0, 0) at top left to (64, 64)."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image, ImageChops, ImageDraw

from scripts.art.palette import INK, WHITE

SIDE = 64
ZOOM = 8  # We draw large and then shrink, for smooth edges.
OUTLINE = 2

Point = tuple[float, float]


def zoomed(*lengths: float) -> list[int]:
    return [round(length * ZOOM) for length in lengths]


def blank() -> Image.Image:
    return Image.new("RGBA", (SIDE * ZOOM, SIDE * ZOOM))


def around(x: float, y: float, radius: float, turns: float) -> Point:
    """A point on a circle, going clockwise from the top."""
    return x + radius * math.sin(turns * math.tau), y - radius * math.cos(turns * math.tau)


def star_points(x: float, y: float, outer: float, inner: float, tips: int) -> list[Point]:
    return [around(x, y, inner if n % 2 else outer, n / tips / 2) for n in range(tips * 2)]


def outlined(picture: Image.Image, width: float) -> Image.Image:
    """Stamping the silhouette all round a circle grows it evenly, with round corners."""
    result, silhouette = blank(), picture.getchannel("A")
    for step in range(32):
        x, y = zoomed(*around(0, 0, width, step / 32))
        result.paste(INK, (x, y), silhouette)
    return Image.alpha_composite(result, picture)


def shaded(picture: Image.Image, depth: float) -> Image.Image:
    """The light always comes from the top left, so the opposite rim is darker."""
    x, y = zoomed(-depth / 2, -depth)
    lit = blank()
    lit.paste(picture, (x, y))
    darker = ImageChops.multiply(picture, Image.new("RGBA", picture.size, "#d4ccdf"))
    return Image.composite(picture, darker, lit.getchannel("A"))


class Pen:
    def __init__(self) -> None:
        self.picture = blank()

    @property
    def draw(self) -> ImageDraw.ImageDraw:
        return ImageDraw.Draw(self.picture)

    def fill(self, colour: str) -> None:
        self.box(colour, 0, 0, SIDE, SIDE)

    def box(
        self, colour: str, left: float, top: float, right: float, bottom: float, corner: float = 0
    ) -> None:
        self.draw.rounded_rectangle(zoomed(left, top, right, bottom), corner * ZOOM, colour)

    def oval(self, colour: str, left: float, top: float, right: float, bottom: float) -> None:
        self.draw.ellipse(zoomed(left, top, right, bottom), colour)

    def dot(self, colour: str, x: float, y: float, radius: float) -> None:
        self.oval(colour, x - radius, y - radius, x + radius, y + radius)

    def line(self, colour: str, width: float, *points: Point) -> None:
        self.draw.line([(x * ZOOM, y * ZOOM) for x, y in points], colour, round(width * ZOOM))
        for x, y in points:
            self.dot(colour, x, y, width / 2)

    def shape(self, colour: str, *points: Point) -> None:
        self.draw.polygon([(x * ZOOM, y * ZOOM) for x, y in points], colour)

    def soft_shape(self, colour: str, *points: Point) -> None:
        """A shape with blunt corners. It is 1.5 pixels larger all round."""
        self.shape(colour, *points)
        self.line(colour, 3, *points, points[0])

    def blob(self, colour: str, *points: Point) -> None:
        """A shape whose corners are cut until it is smooth. A point given twice stays sharp."""
        edge = list(points)
        for _ in range(4):
            sides = zip(edge, edge[1:] + edge[:1], strict=True)
            edge = [
                (x + (next_x - x) * along, y + (next_y - y) * along)
                for (x, y), (next_x, next_y) in sides
                for along in (0.25, 0.75)
            ]
        self.shape(colour, *edge)

    def eye(self, x: float, y: float, size: float = 2.5) -> None:
        self.oval(INK, x - size, y - size * 1.4, x + size, y + size * 1.4)
        self.dot(WHITE, x + size * 0.2, y - size * 0.55, size * 0.4)

    @contextmanager
    def part(self, shade: float = 3) -> Iterator[None]:
        """What is drawn within this gets a shade, and a thin line to part it from the rest."""
        behind, self.picture = self.picture, blank()
        yield
        edged = outlined(shaded(self.picture, shade), 1.2)
        # The thin line must only fall on earlier parts, or the outer outline would be uneven.
        edged.putalpha(
            ImageChops.lighter(
                ImageChops.darker(edged.getchannel("A"), behind.getchannel("A")),
                self.picture.getchannel("A"),
            )
        )
        self.picture = Image.alpha_composite(behind, edged)
