"""The interface's colours, as 0xRRGGBB."""

VOID = 0x05070F
PANEL = 0x111831
FIELD = 0x080C1A
BORDER = 0x33406E
BUTTON = 0x202B52
ACCENT = 0x4CC9F0
TEXT = 0xEEF2FF
QUIET = 0x93A0CC
GOLD = 0xF4E45C
DANGER = 0xFF8A8A


def rgb(colour: int) -> tuple[int, int, int]:
    return colour >> 16 & 255, colour >> 8 & 255, colour & 255
