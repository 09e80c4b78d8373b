"""Cuts a font of assets/fonts from its source: Noto Sans CJK TC, or for the alphabets that it lacks
Noto Sans (Debian's fonts-noto-cjk and fonts-noto-core).

Usage: python scripts/make_font.py PATH/TO/NotoSansCJK-Bold.ttc, or PATH/TO/NotoSans-Bold.ttf
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection, TTFont

TARGET = Path(__file__).parent.parent / "assets" / "fonts" / "EraserSans.otf"
FAMILY = "Eraser Sans"
# Latin, Greek, Cyrillic, Vietnamese, punctuation, arrows, shapes, kana, bopomofo, full-width forms.
RANGES = (
    (0x20, 0x52F),
    (0x1E00, 0x1EFF),
    (0x2010, 0x21FF),
    (0x25A0, 0x26FF),
    (0x3000, 0x312F),
    (0xFF00, 0xFFEF),
    (0xFFFD, 0xFFFD),
)
# All of Big5 and GB 2312, and the common Hangul and kanji.
LEGACY_SETS = (
    ("big5", 0xA4, 0xF9),
    ("gb2312", 0xB0, 0xF7),
    ("euc_kr", 0xB0, 0xC8),
    ("euc_jp", 0xB0, 0xCF),
)


def characters() -> Iterator[int]:
    for first, last in RANGES:
        yield from range(first, last + 1)
    for encoding, first, last in LEGACY_SETS:
        for lead in range(first, last + 1):
            for trail in range(0x40, 0xFF):
                yield from map(ord, bytes([lead, trail]).decode(encoding, "ignore"))


def cut_alphabets(source: str) -> None:
    """Latin, Greek and Cyrillic, with their extensions and accents."""
    font, cutter = TTFont(source), subset.Subsetter(subset.Options(hinting=False, name_IDs=[0, 13]))
    cutter.populate(unicodes=[*range(0x20, 0x530), *range(0x1E00, 0x2000)])
    cutter.subset(font)
    font["name"].setName("Eraser Alphabets", 1, 3, 1, 0x409)
    font.save(TARGET.with_name("EraserAlphabets.ttf"))


def main(source: str) -> None:
    font = next(f for f in TTCollection(source) if f["name"].getDebugName(1) == "Noto Sans CJK TC")
    cutter = subset.Subsetter(
        subset.Options(hinting=False, layout_features=["kern"], name_IDs=[0, 13, 14])
    )
    cutter.populate(unicodes={code for code in characters() if code >= 0x20})
    cutter.subset(font)
    # The only weight of its own family, so that no system font can be picked in its place.
    for name_id, text in ((1, FAMILY), (2, "Regular"), (3, FAMILY), (4, FAMILY), (6, "EraserSans")):
        font["name"].setName(text, name_id, 3, 1, 0x409)
    font["CFF "].cff.fontNames = ["EraserSans"]
    top = font["CFF "].cff.topDictIndex[0]
    top.FamilyName, top.FullName, top.Weight = FAMILY, FAMILY, "Regular"
    font["OS/2"].usWeightClass, font["OS/2"].fsSelection, font["head"].macStyle = 400, 0x40, 0
    font.save(TARGET)


if __name__ == "__main__":
    (cut_alphabets if sys.argv[1].endswith(".ttf") else main)(sys.argv[1])
