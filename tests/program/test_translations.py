import json
import re

from support.programs import ROOT

from game.engine.mods.sources import ENTRY_POINT_GROUP
from game.engine.mods.texts import texts_in
from game.loading import load_mods
from game.modes.race.driving import CIRCUIT

ENGLISH, CHINESE = (
    json.loads((ROOT / "assets" / "locales" / f"{language}.json").read_text("utf-8"))
    for language in ("en", "zh-TW")
)


def test_both_languages_have_the_same_keys_and_blanks():
    def blanks(texts):
        return {key: set(re.findall(r"\{\w+\}", text)) for key, text in texts.items()}

    assert blanks(ENGLISH) == blanks(CHINESE)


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
