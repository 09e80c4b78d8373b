"""Making what someone typed usable as a name, on every wire and in every log."""

import itertools
import unicodedata
from collections.abc import Container

LONGEST_NAME = 20
BOT_MARK = "[bot]"
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Co"}


def printable(text: str) -> str:
    """One line, with single spaces and no control or direction-changing characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = "".join(each for each in spaced if unicodedata.category(each) not in _UNPRINTABLE)
    return " ".join(kept.split())


def usable_name(typed: str, taken: Container[str]) -> str:
    """`taken` holds case-folded names. A name that is in it gets a number."""
    name = printable(typed[: LONGEST_NAME * 10])
    if BOT_MARK in name.casefold():
        name = name.replace("[", "(").replace("]", ")")
    name = name or "Player"
    suffixes = itertools.chain([""], (f" {number}" for number in itertools.count(2)))
    choices = (name[: LONGEST_NAME - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(choice for choice in choices if choice.casefold() not in taken)
