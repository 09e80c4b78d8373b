"""The colours of things in the arena, as 0xRRGGBB. No player has a bullet's orange."""

BULLET_COLOUR = 0xFF7A3C
_PLAYER_COLOURS = (
    0x4CC9F0,
    0x7BE06B,
    0xC58BFF,
    0xFF7EC7,
    0xF4E45C,
    0x3FE0C5,
    0x7C9BFF,
    0xC3F073,
    0xE9A8F2,
    0x9AE6FF,
    0x46C98B,
)


def player_colour(player_id: int) -> int:
    return _PLAYER_COLOURS[(player_id - 1) % len(_PLAYER_COLOURS)]
