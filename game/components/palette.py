"""Players' colours, as 0xRRGGBB, and the emblems that tell them apart without colour.

Seats 1 to 3 are the Ball Game's red, green and blue, and no player has a bullet's orange.
"""

from game.components import Shape
from netcode.protocol.display import Style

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


def default_style(player_id: int) -> Style:
    return (player_id - 1) % len(PLAYER_COLOURS), (player_id - 1) % len(PLAYER_EMBLEMS)


def colour_in(style: Style) -> int:
    return PLAYER_COLOURS[style[0] % len(PLAYER_COLOURS)]


def emblem_of(style: Style) -> Shape:
    return PLAYER_EMBLEMS[style[1] % len(PLAYER_EMBLEMS)]


def player_colour(player_id: int) -> int:
    """For the classic protocols, in which nobody picks one."""
    return colour_in(default_style(player_id))
