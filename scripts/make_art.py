"""Makes the built-in sprites and tiles: python -m scripts.make_art"""

from collections.abc import Callable
from pathlib import Path

from PIL import Image

from scripts.art import animations, characters, things, tiles
from scripts.art.pen import OUTLINE, SIDE, ZOOM, Pen, outlined

FOLDER = Path(__file__).parent.parent / "assets" / "art"

# Each strip is listed with its number of frames.
STRIPS: dict[Callable[[Pen, int], None], int] = {
    characters.hero: 4,
    characters.robot: 4,
    characters.cat: 4,
    characters.knight: 4,
    animations.slime: 2,
    animations.bat: 2,
    animations.ghost: 2,
    animations.fish: 2,
    animations.flag: 2,
    animations.coin: 4,
    animations.fire: 4,
    animations.explosion: 4,
}
STILLS = [
    things.heart, things.gem, things.key, things.star, things.apple, things.bomb, things.chest,
    things.potion, things.rocket, things.arrow, things.ball, things.tree, things.cloud,
    things.crown, things.nought, things.cross, things.football, things.red_player,
    things.blue_player,
    tiles.grass, tiles.dirt, tiles.stone, tiles.brick, tiles.sand, tiles.ice, tiles.water,
    tiles.lava, tiles.lawn, tiles.floor, tiles.crate,
    tiles.spikes, tiles.spring, tiles.door, tiles.ladder,
]  # fmt: skip


def finish(pen: Pen) -> Image.Image:
    """The outline lies behind the drawing, so a solid tile hides all of it."""
    # Plain averaging does not look past the frame's edge, which keeps tiles seamless.
    return outlined(pen.picture, OUTLINE).reduce(ZOOM)


def save(name: str, pens: list[Pen]) -> None:
    strip = Image.new("RGBA", (SIDE * len(pens), SIDE))
    for frame, pen in enumerate(pens):
        strip.paste(finish(pen), (SIDE * frame, 0))
    strip.save(FOLDER / f"{name}.png", optimize=True)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for draw_frame, frames in STRIPS.items():
        pens = [Pen() for _ in range(frames)]
        for frame, pen in enumerate(pens):
            draw_frame(pen, frame)
        save(draw_frame.__name__, pens)
    for draw in STILLS:
        pen = Pen()
        draw(pen)
        save(draw.__name__, [pen])


if __name__ == "__main__":
    main()
