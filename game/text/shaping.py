"""A line as glyphs from left to right: ordered by python-bidi, and shaped by HarfBuzz."""

import functools
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import regex
import uharfbuzz as hb
from bidi import algorithm

from game.text.fonts import BUNDLED, font_at, font_for, has_all

MISSING = "□"  # for a letter that no font has
_CONTROLS = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")


class Glyph(NamedTuple):
    """At size 1, with y up from the baseline."""

    font: Path
    number: int
    x: float
    y: float


class Line(NamedTuple):
    glyphs: tuple[Glyph, ...]
    width: float


@functools.lru_cache(4096)
def shape(text: str) -> Line:
    glyphs, x = [], 0.0
    for path, is_reversed, run in _runs(_CONTROLS.sub(" ", text)):
        font, buffer = font_at(path), hb.Buffer()
        buffer.add_str(run)
        buffer.direction = "rtl" if is_reversed else "ltr"
        buffer.guess_segment_properties()
        hb.shape(font, buffer)
        em = font.face.upem
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(Glyph(path, info.codepoint, x + at.x_offset / em, at.y_offset / em))
            x += at.x_advance / em
    return Line(tuple(glyphs), x)


def clusters_of(text: str) -> list[str]:
    """What a reader takes for single letters."""
    return regex.findall(r"\X", text)


def _runs(text: str) -> Iterator[tuple[Path, bool, str]]:
    """Each has one font and one direction, and is in the order in which it is read."""
    if text.isascii():
        yield from [(BUNDLED[0], False, text)] * bool(text)
        return
    letters = [each for word in regex.findall(r"\S+|\s+", text) for each in _with_fonts(word)]
    order = _visual_order([cluster for _, cluster in letters])
    for (path, is_reversed), run in itertools.groupby(order, lambda e: (letters[e[0]][0], e[1])):
        yield path, is_reversed, "".join(letters[index][1] for index, _ in sorted(run))


def _with_fonts(word: str) -> Iterator[tuple[Path, str]]:
    """A word keeps to one font where it can."""
    clusters = clusters_of(word)
    fonts = [font_for(cluster) for cluster in clusters]
    is_plain = word.isalpha() and all(fonts)
    whole = next((f for f in filter(None, fonts) if is_plain and has_all(f, word)), None)
    for font, cluster in zip(fonts, clusters, strict=True):
        yield (whole or font, cluster) if font else (BUNDLED[0], MISSING)


def _visual_order(clusters: list[str]) -> list[tuple[int, bool]]:
    """Their indices, and whether each runs from right to left. The line itself does not, so
    that a name at the start of a sentence cannot turn it round."""
    if not _RIGHT_TO_LEFT.search(firsts := "".join(cluster[0] for cluster in clusters)):
        return [(index, False) for index in range(len(clusters))]
    storage: dict[str, Any] = algorithm.get_empty_storage() | {"base_level": 0, "base_dir": "L"}
    algorithm.get_embedding_levels(firsts, storage)
    for index, each in enumerate(storage["chars"]):
        each["index"], each["type"] = index, each["type"] or "L"  # one too new for Python has none
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    algorithm.reorder_resolved_levels(storage, False)
    return [(each["index"], each["level"] % 2 == 1) for each in storage["chars"]]
