"""Players' colours, as 0xRRGGBB, and the emblems that tell them apart without colour.

The browser reads the same file. Seats 1 to 3 are the Ball Game's red, green and blue, and no player
has a bullet's orange.
"""

import json

import assets
from game.components import Shape

_PALETTE = json.loads((assets.FOLDER / "palette.json").read_text("utf-8"))
_COLOURS = [int(text, 16) for text in _PALETTE["players"]]
_EMBLEMS = [Shape[name] for name in _PALETTE["emblems"]]
BULLET_COLOUR = int(_PALETTE["bullet"], 16)


def player_colour(player_id: int) -> int:
    return _COLOURS[(player_id - 1) % len(_COLOURS)]


def player_emblem(player_id: int) -> Shape:
    return _EMBLEMS[(player_id - 1) % len(_EMBLEMS)]
