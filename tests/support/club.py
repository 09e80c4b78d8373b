"""Follows docs/club.md as a pupil would."""

import re

from PIL import Image, ImageDraw

from game.new_mod import write_new_mod
from support.programs import ROOT

STEP = re.compile(
    r"(Find this|Change it to|Add this under|Add this above|Add this at the end"
    r"|Save this as|Put this)"
    r"([^:.]*(?:\.py`)?):\n\n```python\n(.*?)\n```|!\[.*?images/([\w-]+)".replace(" ", r"\s"),
    re.DOTALL,
)


def follow(folder):
    """Yields the mod after each whole step, or at a picture, with that picture's name."""
    text = (ROOT / "docs" / "club.md").read_text("utf-8")
    steps = STEP.findall(text)
    assert sum(bool(code) for _, _, code, _ in steps) == text.count("```python")
    write_new_mod("coins", folder, "eraser")
    _draw_a_monster().save(folder / "monster.png")
    mod, found = folder / "coins.py", ""
    for lead, rest, code, picture in steps:
        old = mod.read_text()
        match lead.split():
            case ["Find", _]:
                assert old.count(code) == 1, code
                found = code
                continue
            case ["Change", *_]:
                mod.write_text(old.replace(found, code))
            case [*_, "under"]:
                mod.write_text(old.replace("\n\nSIZE =", f"\n{code}\n\nSIZE ="))
            case [*_, "above"]:
                mod.write_text(old.replace("def setup", f"{code}\n\n\ndef setup"))
            case [*_, "end"]:
                mod.write_text(f"{old}{code}\n")
            case ["Put", _]:
                (mod := folder / "hill.py").write_text(f"{code}\n")
            case ["Save", *_]:
                (folder / rest.strip().strip("`")).write_text(f"{code}\n")
        yield mod, picture


def _draw_a_monster():
    draw = ImageDraw.Draw(picture := Image.new("RGBA", (128, 128)))
    draw.ellipse((4, 4, 124, 124), "purple")
    draw.polygon([(30, 80), (98, 80), (82, 108), (64, 88), (46, 108)], "white")
    for x in 30, 74:
        draw.ellipse((x, 30, x + 24, 60), "yellow")
    return picture
