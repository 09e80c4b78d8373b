"""Whether a name, or a typed answer, holds a word of the host's list."""

import itertools
import unicodedata
from collections.abc import Iterable

import regex

from game.common.lookalikes import skeleton, visible

# A word of a name ends at a sign or a space, or before a capital. Chinese has no such marks.
_PARTS = regex.compile(r"\p{Han}|\p{Lu}?[\p{Ll}]+|\p{Lu}+(?!\p{Ll})|\p{L}|\d+")
_DIGITS_AS_LETTERS = str.maketrans("013457@$!", "oieastasi")


class WordFilter:
    """A word counts only when it is whole, so that Cassie is welcome. A `*` at either end stands
    for any letters."""

    def __init__(self, words: Iterable[str]) -> None:
        patterns = (
            ".*" * word.startswith("*") + regex.escape(letters) + ".*" * word.endswith("*")
            for word in words
            if (letters := "".join(_parts(word)))
        )
        self._pattern = regex.compile("|".join(patterns) or "(?!)")

    def objects_to(self, name: str) -> bool:
        """Runs of parts are joined, since a word can be spelled out with spaces or dots."""
        spelled = name.translate(_DIGITS_AS_LETTERS)
        return any(
            self._pattern.fullmatch("".join(parts[start:end]))
            for parts in map(_parts, {name, spelled})
            for start, end in itertools.combinations(range(len(parts) + 1), 2)
            if not _has_an_initial(parts[start:end])
        )

    def objects_to_text(self, text: str) -> bool:
        """Word by word, or "the pen is" would be refused. Only single letters are joined."""
        words: set[str] = set()
        for is_spelled, run in itertools.groupby(text.split(), key=lambda word: len(word) == 1):
            parts = list(run)
            words.update([" ".join(parts)] if is_spelled else parts)
        return any(map(self.objects_to, words))


def _has_an_initial(parts: list[str]) -> bool:
    """As Ana L has."""
    return len(parts) == 2 and len(parts[0]) > 1 and len(parts[1]) == 1


def _parts(text: str) -> list[str]:
    plain = regex.sub(r"\p{M}", "", visible(unicodedata.normalize("NFKD", text)))
    return [skeleton(part.casefold()) for part in _PARTS.findall(plain)]
