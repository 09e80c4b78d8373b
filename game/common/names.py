"""Making what someone typed usable as a name or a code, on every protocol and in every log."""

import itertools
import re
import secrets
import unicodedata
from collections.abc import Container, Iterable

from game.common.labels import BOT_MARK, printable
from game.common.lookalikes import skeleton, visible

LONGEST_NAME, LONG_NAME = 20, 10
NO_NAME = "Player"
# No vowels, so few words; and none of I, L, O, Q, U or V, which pass for something else.
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPRSTWXZ", 4
# What reads as rude all the same, in English or in the initials of Chinese.
_RUDE = re.compile(
    "FC?K|F[CG]N|SHT|[CK]NT|DC?K|CCK|PNS|TWT|WNK|NGG|NGR|FGT|FGG|KKK|WTF|STF|GTF|FFS|B?TCH|PRN"
    "|SX|XXX|PSS|TTS|NZ|DMN|CRP|RTRD|BJ|MF|SMD|JZ[MZ]|SPRM|WHR|BSTD|CHNK|SPZ|SB|TMD|CNM|JB"
)
_LINK = re.compile(r"(?:[?&]room=|/(?=[\w-]+\s*$))([\w-]+)", re.IGNORECASE)


def is_usable(name: str) -> bool:
    """Of a printable name."""
    return _shows(name) and len(name) <= LONGEST_NAME and not _poses_as_a_bot(name)


def usable_name(typed: str, taken: Container[str]) -> str:
    """A name that is `taken` gets a number."""
    name = printable(typed[: LONGEST_NAME * 10])
    if _poses_as_a_bot(name):
        name = name.replace("[", "(").replace("]", ")")
    name = name if _shows(name) and not _poses_as_a_bot(name) else NO_NAME
    suffixes = itertools.chain([""], (f" {number}" for number in itertools.count(2)))
    choices = (name[: LONGEST_NAME - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(choice for choice in choices if choice not in taken)


def short_name(name: str, everyone: Iterable[str]) -> str:
    """As in "Anastasia O.", with as many letters as tell that person from the others."""
    first, last = name.split(" ")[0], name.split(" ")[-1]
    if len(name) <= LONG_NAME or " " not in name or not last[:1].isalpha() or name[0] == "[":
        return name
    others = (other.split(" ") for other in everyone if other != name)
    surnames = [words[-1] for words in others if words[0] == first]
    # A cut never parts a letter from its accent.
    cuts = [n for n in range(1, len(last)) if unicodedata.category(last[n])[0] != "M"]
    for start in (last[:cut] for cut in cuts[:-1]):
        if not any(surname.startswith(start) for surname in surnames):
            return f"{first} {start}."
    return name


def random_code() -> str:
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    return random_code() if _RUDE.search(code) else code


def could_be_drawn(code: str) -> bool:
    return len(code) == CODE_LENGTH and set(code).issubset(CODE_LETTERS)


def tidy_code(typed: str) -> str:
    """A code in any letter case, full-width or with spaces, is the same code. So is its link."""
    typed = link[1] if (link := _LINK.search(typed)) else typed
    return "".join(printable(unicodedata.normalize("NFKC", typed)).split()).upper()


def _shows(name: str) -> bool:
    return any(unicodedata.category(c)[0] in "LNPS" for c in visible(name))


def _poses_as_a_bot(name: str) -> bool:
    return skeleton(BOT_MARK) in skeleton(name.casefold())
