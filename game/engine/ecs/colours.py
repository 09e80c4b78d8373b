"""A colour is a number, 0xRRGGBB. A modder may also write a name, "#RRGGBB" or (r, g, b)."""

import difflib
from typing import Any

from PIL import ImageColor


def colour_of(written: Any) -> int:
    """Raises ValueError."""
    if isinstance(written, str) and not written.isdigit():
        name = "".join(written.lower().split())
        try:
            written = ImageColor.getrgb(name)
        except ValueError:
            near = difflib.get_close_matches(name, ImageColor.colormap, 1)
            hint = f'Did you mean "{near[0]}"?' if near else 'Write "red", or (255, 0, 0)'
            raise ValueError(f"{written!r} is not a colour. {hint}") from None
    if not isinstance(written, tuple | list):
        return int(written)
    in_shares = all(each <= 1 for each in written) and float in map(type, written) and any(written)
    if len(written) not in (3, 4) or in_shares or not all(0 <= each <= 255 for each in written):
        raise ValueError(f"{written} is not a colour. Write (red, green, blue), each 0 to 255")
    return int.from_bytes(int(each) for each in written[:3])
