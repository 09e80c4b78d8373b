"""Which names look the same, by Unicode's confusables and default-ignorables (UTS #39)."""

import functools
import unicodedata
from collections import Counter
from collections.abc import Iterable

import regex
from confusable_homoglyphs.utils import load

_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_BLANK_BRAILLE = "\u2800"


@functools.cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways. The prototype is the one that has more partners."""
    partners = {
        text.strip("\u200e"): [each["c"].strip("\u200e") for each in alike]
        for text, alike in load("confusables.json").items()
    }
    return {
        ord(text): max(text, *alike, key=lambda t: (len(partners[t]), len(t), -ord(t[0])))
        for text, alike in partners.items()
        if len(text) == 1
    }


def visible(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).replace(_BLANK_BRAILLE, " ").split())


def skeleton(text: str) -> str:
    """The same for texts that look the same. It is for comparing, and never for showing."""
    plain = visible(unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFD", plain.translate(_prototypes()))


@functools.lru_cache(8192)
def _forms(name: str) -> frozenset[tuple[bool, str]]:
    """Two, since I looks like l and is the capital of i, yet Kai and Kal are different names."""
    return frozenset({(False, skeleton(name)), (True, skeleton(name.casefold()))})


def look_alike(name: str, other: str) -> bool:
    return not _forms(name).isdisjoint(_forms(other))


class Names:
    """Holds a name if it holds one that looks the same, or differs in letter case."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._forms = Counter(form for name in names for form in _forms(name))

    def __contains__(self, name: object) -> bool:
        return not self._forms.keys().isdisjoint(_forms(name))

    def add(self, name: str) -> None:
        self._forms.update(_forms(name))

    def discard(self, name: str) -> None:
        for form in _forms(name):
            self._forms[form] -= 1
            if self._forms[form] <= 0:
                del self._forms[form]
