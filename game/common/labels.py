"""Short texts that stand beside a player: what may be in one, and what a bot is called."""

import itertools
import unicodedata
from collections.abc import Container, Iterable

BOT_MARK = "[bot]"
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Co"}
_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji are spelled with these


def printable(text: str) -> str:
    """One line, with single spaces and no control or direction-changing characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in _UNPRINTABLE)
    return " ".join("".join(kept).split()).strip(_JOINERS + " ")


def bot_label(name: object) -> str:
    return f"{BOT_MARK} {name}"


def bot_name(taken: Container[str], own_names: Iterable[str] = ()) -> str:
    """The first of a game's `own_names` that is free, or else a number."""
    names = map(bot_label, itertools.chain(own_names, itertools.count(1)))
    return next(name for name in names if name not in taken)
