"""Doodle's words, and when a guess is one of them."""

import difflib
import re
import unicodedata
from typing import NamedTuple

import assets

CLOSE = 0.75  # the share of their letters that a word and a near miss have in common
ARTICLE = re.compile(r"(?i)^\s*(a|an|the|el|la|le|une?|una|der|die|das|eine?)\s")
WITH_STROKES = str.maketrans("øłđı", "oldi")  # Unicode does not take these apart.


class Word(NamedTuple):
    """The artist is shown the first spelling, and each of them counts as a guess."""

    spellings: tuple[str, ...]

    def __str__(self) -> str:
        return self.spellings[0]

    @property
    def blanks(self) -> str:
        """As in "_ _ _ / _ _ _" for "hot dog"."""
        return " ".join("_" if letter.isalnum() else "/" for letter in str(self))

    def is_guessed_by(self, guess: str) -> bool:
        forms = plain(guess), plain(ARTICLE.sub("", guess))
        return any(plain(spelling) in forms for spelling in self.spellings)

    def is_given_away_by(self, guess: str) -> bool:
        """Whether a wrong guess is so close that the others must not see it."""
        for spelling in map(plain, self.spellings):
            likeness = difflib.SequenceMatcher(None, plain(guess), spelling).ratio()
            is_short = spelling.isascii() and len(spelling) < 4  # as "ant" is, in "elephant"
            within = [plain(word) for word in guess.split()] if is_short else plain(guess)
            if spelling in within or likeness >= CLOSE:
                return True
        return False


def plain(text: str) -> str:
    """Without case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(WITH_STROKES)
    kept = [each for each in letters if unicodedata.category(each)[0] not in "PZC"]
    return "".join(each for each in kept if not unicodedata.combining(each))


def words_in(lines: list[str] | tuple[str, ...]) -> list[Word]:
    """Each line is a word. A slash parts its spellings, as in "bicycle/bike"."""
    words = []
    for line in lines:
        spellings = [" ".join(part.split()) for part in line.split("/") if plain(part)]
        if spellings:
            words.append(Word(tuple(spellings)))
    return words


def words_by_language() -> dict[str, list[Word]]:
    """English comes first, since it is for those whose language has no list."""
    files = sorted((assets.FOLDER / "words").glob("*.txt"), key=lambda f: (f.stem != "en", f))
    return {file.stem: words_in(file.read_text("utf-8-sig").splitlines()) for file in files}
