"""Short texts that stand beside a player: what may be in one, and what a bot is called."""

import itertools
import unicodedata
from collections.abc import Container, Iterable

BOT_MARK = "[bot]"
# These are parts of machines, so that none is taken for a classmate's.
BOT_NAMES = (
    *("Bolt", "Cog", "Dial", "Fuse", "Gasket", "Hinge", "Lever", "Magnet", "Nozzle", "Piston"),
    *("Pulley", "Rivet", "Rotor", "Socket", "Sprocket", "Switch", "Valve", "Washer", "Winch"),
    "Wrench",
)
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
    """The first that is free of a game's `own_names`, then of ours, and then of the numbers."""
    numbers = itertools.count(len(BOT_NAMES) + 1)
    names = map(bot_label, itertools.chain(own_names, BOT_NAMES, numbers))
    return next(name for name in names if name not in taken)
