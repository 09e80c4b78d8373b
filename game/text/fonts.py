"""The bundled fonts, and for what they lack, those of the machine."""

import functools
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import uharfbuzz as hb

import assets
from game.common.lookalikes import visible

BUNDLED = (
    assets.FOLDER / "fonts" / "EraserSans.otf",
    assets.FOLDER / "fonts" / "EraserAlphabets.ttf",
)
EMOJI_MARK = "\ufe0f"
_EMOJI_FONTS = "seguiemj", "apple color emoji", "notocoloremoji"
_FOLDERS = {
    "win32": ("$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"),
    "darwin": ("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
}
_ELSEWHERE = "/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"
# Parts of files' names: those that suit the bundled font, and those that are a last resort.
_GOOD, _POOR = ("sans", "segoeui", "bold", "ui"), ("italic", "oblique", "serif", "mono", "resort")


@functools.cache
def font_at(path: Path) -> hb.Font:
    """A file that is no font gives one with no letters."""
    return hb.Font(hb.Face(hb.Blob.from_file_path(path)))


def has_all(path: Path, text: str) -> bool:
    return all(font_at(path).get_nominal_glyph(ord(each)) for each in visible(text))


@functools.lru_cache(4096)
def font_for(cluster: str) -> Path | None:
    """For a letter with its marks, or failing that for the letter alone."""
    wants_colour = EMOJI_MARK in cluster or ord(cluster[0]) >= 0x1F000
    for text in cluster, cluster[0]:
        if found := next((each for each in _fonts(wants_colour) if has_all(each, text)), None):
            return found
    return None


def _fonts(emoji_first: bool) -> Iterator[Path]:
    if emoji_first:
        yield from (each for each in machine_fonts() if each.stem.lower() in _EMOJI_FONTS)
    yield from BUNDLED
    yield from machine_fonts()


@functools.cache
def machine_fonts() -> list[Path]:
    def demerit(path: Path) -> tuple[int, str]:
        name = path.stem.lower()
        return 3 * sum(part in name for part in _POOR) - sum(part in name for part in _GOOD), name

    folders = (os.path.expandvars(each) for each in _FOLDERS.get(sys.platform, _ELSEWHERE))
    files = (file for each in folders for file in Path(each).expanduser().rglob("*.[oOtT][tT]?"))
    return sorted((file for file in files if os.access(file, os.R_OK)), key=demerit)
