import pytest

from game.text import fonts, shaping
from game.text.raster import draw_line
from game.text.shaping import shape


def numbers(text):
    return [glyph.number for glyph in shape(text).glyphs]


@pytest.mark.parametrize("name", ["Łukasz", "Şükrü", "Αλέξης", "Ірина", "Nguyễn", "小明"])
def test_a_bundled_font_has_every_letter_of(name):
    (font,) = {glyph.font for glyph in shape(name).glyphs}
    assert font in fonts.BUNDLED and all(numbers(name))


def test_hebrew_and_arabic_run_from_right_to_left_and_arabic_is_joined():
    assert numbers("אב wins") == numbers("ב") + numbers("א") + numbers(" wins")
    assert set(numbers("ببب")).isdisjoint(numbers("ب")) and all(numbers("ببب"))


def test_an_emoji_has_its_own_colours_and_a_sequence_is_one():
    red, _, blue, _ = draw_line("😀", 24, 0x0000FF).pixels.sum(axis=(0, 1))
    assert red > 2 * blue
    assert len(numbers("👩\u200d🚀")) == 1


def test_a_letter_that_no_font_has_is_a_box():
    assert numbers("\U000e0fff\U0010fffd")[-1:] == numbers(shaping.MISSING)
    assert draw_line("\U0010fffd", 20, 0xFFFFFF).pixels.any()


def test_the_window_shows_them_all(desktop):
    blank = desktop.pixels()
    for name in "Łukasz", "محمد", "שרה", "😀":
        desktop.type(name)
        assert (abs(desktop.pixels() - blank)[305:335, 60:110].max(axis=-1) > 120).sum() > 60
    desktop.type("Łukasz محمد שרה สมชาย 👩 प्रिया 小明")
    desktop.picture("start")
    desktop.type("\ud83d")
    for part in "\udc69", "\u200d", "🚀":
        desktop.send("on_text", part)
    assert desktop.window.current_view.name.text == "👩\u200d🚀"
