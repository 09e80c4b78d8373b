import json
import re

import pytest
from fontTools.ttLib import TTFont
from support.programs import ROOT

from game.client.translations import Translations
from game.common.languages import blanks_of, read_languages, slips_in
from game.engine.mods.sources import ENTRY_POINT_GROUP
from game.engine.mods.texts import texts_in
from game.loading import load_mods
from game.modes.race.driving import CIRCUIT
from game.text.fonts import BUNDLED

LANGUAGES = read_languages()
ENGLISH = LANGUAGES["en"]


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_language_has_every_key_and_blank_and_the_fonts_have_its_letters(code):
    def blanks(texts):
        return {key: blanks_of(text) for key, text in texts.items()}

    texts = LANGUAGES[code]
    assert blanks(texts) == blanks(ENGLISH) and not slips_in(texts, ENGLISH)
    assert code == "en" or texts["source"] == "Model-translated"
    glyphs = {chr(each) for font in BUNDLED for each in TTFont(font).getBestCmap()}
    assert set(json.dumps(texts, ensure_ascii=False)) - glyphs == set()


@pytest.mark.parametrize(
    ("wanted", "given"),
    [("de-AT", "de"), ("zh-HK", "zh-TW"), (" ZH_sg", "zh-CN"), ("zh", "zh-CN"), ("ja", "en")],
)
def test_the_desktop_takes_its_language_whatever_the_region(wanted, given):
    assert Translations(wanted).language == given


def test_plurals_and_numbers_are_the_languages_own():
    french, german = Translations("fr"), Translations("de")
    assert [french("room.win_count", n=n) for n in (0, 2)] == ["0 victoire", "2 victoires"]
    assert german("event.standing", n=1, points=1200) == "Platz 1 mit 1.200 Punkten"
    assert german("time.any", time="0:20.197").endswith("0:20,197")
    assert german("hud.turn_of", name="3.14") == "3.14 ist dran"


def test_a_teachers_file_adds_a_language_or_changes_one_and_its_slips_are_named(tmp_path, caplog):
    (folder := tmp_path / "languages").mkdir()
    wins = {"one": "{n} wygrana", "few": "{n} wygrane", "other": "{n} wygranych"}
    polish = {"language": "Polski", "room.win_count": wins, "room.kick": "Usuń {imie}"}
    (folder / "PL.JSON").write_text(json.dumps(polish, indent=1), "utf-8-sig", newline="\r\n")
    (folder / "de.json").write_text('{"room.start": "Los"}')
    (folder / "it.json").write_text('{\n"room.start": "Via",,\n}')
    (folder / "nl.json").write_text('{"version": 2}')
    (folder / "italian.json").write_text("{}")
    languages = read_languages(tmp_path)
    say = Translations("pl-PL", languages)
    assert [say("room.win_count", n=n)[2:] for n in (1, 3, 5)] == [w[4:] for w in wins.values()]
    assert say("room.kick", name="Ola") == "Remove Ola" and say.names["pl"] == "Polski"
    say.language = "de"
    assert (say("room.start"), say("room.leave")) == ("Los", "Verlassen")
    assert languages.keys() - LANGUAGES.keys() == {"pl"}
    for cause in "no blank {imie}", "line 2", "only version 1", "as in it.json":
        assert cause in caplog.text


def test_every_key_that_the_code_names_has_a_text():
    groups = "|".join({key.partition(".")[0] for key in ENGLISH if "." in key} - {"bots"})
    key = re.compile(rf'"(ERR_[A-Z_]+|(?:{groups})\.(?!html|js|zip)[a-z_]+)"')
    files = [
        *ROOT.glob("game/**/*.py"),
        *ROOT.glob("server/**/*.py"),
        *ROOT.glob("assets/web/*/*.js"),
    ]
    named = {found for file in files for found in key.findall(file.read_text("utf-8"))}
    named -= {ENTRY_POINT_GROUP, CIRCUIT}  # These only look like keys.
    assert len(named) > 100
    known = {key.removeprefix("gather.") for key in ENGLISH} | ENGLISH.keys()
    assert named - known - texts_in(load_mods().catalog)["en"].keys() == set()
