"""Players' colours, as 0xRRGGBB, and the emblems that tell them apart without colour.

Seats 1 to 3 are the Ball Game's red, green and blue, and no player has a bullet's orange.
"""

from game.components import Shape

PLAYER_COLOURS = (
    0xFF5C7A,
    0x6FDD62,
    0x4C9BFF,
    0xF4E45C,
    0xC58BFF,
    0x3FE0C5,
    0xFF9AD5,
    0xE8ECF8,
    0x9AE6FF,
    0xC3F073,
    0x8C7BFF,
    0x2FB57E,
    0xE05CE0,
    0xD9B98A,
    0x4CC9F0,
)
PLAYER_EMBLEMS = (
    Shape.BALL,
    Shape.SQUARE,
    Shape.TRIANGLE,
    Shape.DIAMOND,
    Shape.RING,
    Shape.CROSS,
    Shape.STAR,
)
BULLET_COLOUR = 0xFF7A3C


def player_colour(player_id: int) -> int:
    return PLAYER_COLOURS[(player_id - 1) % len(PLAYER_COLOURS)]


def player_emblem(player_id: int) -> Shape:
    return PLAYER_EMBLEMS[(player_id - 1) % len(PLAYER_EMBLEMS)]
