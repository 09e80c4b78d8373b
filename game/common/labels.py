"""Short texts that stand beside a player: what may be in one, and what a bot is called."""

import itertools
import unicodedata
from collections.abc import Container

BOT_MARK = "[bot]"
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Co"}
_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji are spelled with these


def printable(text: str) -> str:
    """One line, with single spaces and no control or direction-changing characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in _UNPRINTABLE)
    return " ".join("".join(kept).split()).strip(_JOINERS + " ")


def bot_name(taken: Container[str]) -> str:
    names = (f"{BOT_MARK} {number}" for number in itertools.count(1))
    return next(name for name in names if name not in taken)
