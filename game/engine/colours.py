"""A colour is a number, 0xRRGGBB. A modder may also write a name, "#RRGGBB" or (r, g, b)."""

import difflib
import json
import re
from typing import Any

import assets

NAMES: dict[str, str] = json.loads((assets.FOLDER / "colours.json").read_bytes())  # those of CSS


class Colour(int):
    """What a colour field reads as: a number that also equals its name."""

    def __eq__(self, other: object) -> bool:
        try:
            return int(self) == (colour_of(other) if isinstance(other, str | tuple) else other)
        except (ValueError, TypeError):
            return False

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = int.__hash__


def colour_of(written: Any) -> int:
    """Raises ValueError."""
    if isinstance(written, str) and not written.isdigit():
        return _colour_of_text(written)
    if not isinstance(written, tuple | list):
        return int(written)
    in_shares = all(each <= 1 for each in written) and float in map(type, written) and any(written)
    if len(written) not in (3, 4) or in_shares or not all(0 <= each <= 255 for each in written):
        raise ValueError(f"{written} is not a colour. Write (red, green, blue), each 0 to 255")
    return int.from_bytes(int(each) for each in written[:3])


def _colour_of_text(written: str) -> int:
    name = "".join(written.lower().split())
    code = NAMES.get(name, name)
    if re.fullmatch("#[0-9a-f]{3,4}", code):
        code = "#" + "".join(digit * 2 for digit in code[1:])
    if re.fullmatch("#([0-9a-f]{2}){3,4}", code):
        return int(code[1:7], 16)
    near = difflib.get_close_matches(name, NAMES, 1)
    hint = f'Did you mean "{near[0]}"?' if near else 'Write "red", or (255, 0, 0)'
    raise ValueError(f"{written!r} is not a colour. {hint}")
