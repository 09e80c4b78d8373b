"""Making what someone typed usable as a name or a code, on every protocol and in every log."""

import itertools
import secrets
import unicodedata
from collections.abc import Container

LONGEST_NAME = 20
BOT_MARK = "[bot]"
# No vowels, so no words; and none of I, L, O, Q, U or V, which pass for something else.
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPRSTWXZ", 4
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Co"}
_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji are spelled with these
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def printable(text: str) -> str:
    """One line, with single spaces and no control or direction-changing characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in _UNPRINTABLE)
    return " ".join("".join(kept).split()).strip(_JOINERS + " ")


def is_usable(name: str) -> bool:
    """Of a printable name."""
    return _shows(name) and len(name) <= LONGEST_NAME and BOT_MARK not in name.casefold()


def usable_name(typed: str, taken: Container[str]) -> str:
    """`taken` holds case-folded names. A name that is in it gets a number."""
    name = printable(typed[: LONGEST_NAME * 10])
    if BOT_MARK in name.casefold():
        name = name.replace("[", "(").replace("]", ")")
    name = name if _shows(name) else "Player"
    suffixes = itertools.chain([""], (f" {number}" for number in itertools.count(2)))
    choices = (name[: LONGEST_NAME - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(choice for choice in choices if choice.casefold() not in taken)


def bot_name(taken: Container[str]) -> str:
    names = (f"{BOT_MARK} {number}" for number in itertools.count(1))
    return next(name for name in names if name not in taken)


def random_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def could_be_drawn(code: str) -> bool:
    return len(code) == CODE_LENGTH and set(code).issubset(CODE_LETTERS)


def tidy_code(typed: str) -> str:
    """A code in any letter case, full-width or with spaces, is the same code."""
    return "".join(printable(unicodedata.normalize("NFKC", typed)).split()).upper()


def _shows(name: str) -> bool:
    return any(unicodedata.category(c)[0] in "LNPS" and c not in _BLANK_LETTERS for c in name)
