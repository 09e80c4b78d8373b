"""A class hands in games that all have the same names, and none changes another."""

import pytest
from PIL import Image
from support.events import Page

from game.engine.media.files import read
from game.engine.mods.problems import ModProblems
from netcode.protocol.plan import MOST_ROUNDS
from server.testing.harness import Harness

COINS = '''"""Collect what {author} has dropped."""
from game.api import *
from game.components import *
import helper

class Health(Component, replicated=True):
    {field}: int = 1

def life(spawn):
    world().add(spawn.entity, Position(), Health(), Picture("monster.png"))
    world().set_hud("coins.whose", helper.AUTHOR)

def setup(mod):
    mod.on(Spawn, life, mode="coins")
    mod.add_mode("coins")
    mod.add_files("monster.png")
    mod.add_translations("en", dict([("coins.whose", "By {author}"), ("hint.coins", "Go")]))
'''


def hand_in(folder, authors):
    for number, author in enumerate(authors):
        (own := folder / "class" / author).mkdir(parents=True)
        (own / "coins.py").write_text(COINS.format(author=author, field=f"hp{number}"), "utf-8")
        (own / "helper.py").write_text(f"AUTHOR = {author!r}", "utf-8")
        Image.new("RGB", (4, 4), number).save(own / "monster.png")
    return {"games": [str(folder / "class")]}


def titles(page):
    games = page.last("games")
    texts = games["translations"].get("en", {})
    return {texts[f"mode.{g['mode']}"]: g["mode"] for g in games["games"] if g.get("ofClass")}


def test_each_game_has_its_own_mode_component_helper_file_and_texts(tmp_path):
    authors = "Ann Smith", "小明"
    with ModProblems() as problems, Harness(settings=hand_in(tmp_path, authors)) as game:
        page = Page(game, "Player")
        listed, at_home = titles(page), page.last("games")
        assert list(listed) == [f"Coins · {author}" for author in authors]
        assert at_home["files"] == {} and "coins.whose" not in at_home["translations"]["en"]
        for author, mode in zip(authors, listed.values(), strict=True):
            page.ask("create-room", mode=mode), page.ask("start-round")
            texts, files = page.last("games")["translations"]["en"], page.last("games")["files"]
            picture = read(tmp_path / "class" / author / "monster.png")
            assert mode.startswith("coins_") and page.last("hud")["values"] == {
                "coins.whose": author
            }
            assert (texts["coins.whose"], texts[f"hint.{mode}"]) == (f"By {author}", "Go")
            assert texts[f"about.{mode}"] == f"Collect what {author} has dropped."
            assert files == {"monster.png": picture.digest}
        assert problems.take() == []


def test_a_game_goes_by_its_plain_name_while_no_other_has_it(tmp_path):
    with Harness(settings=hand_in(tmp_path, ["Ann"]), mode="coins") as game:
        assert game.match.mode.name.startswith("coins_")
    with Harness(settings=hand_in(tmp_path, ["Bo"])) as game:
        assert Page(game, "Cy").ask("create-room", mode="coins") == "ERR_MODE_NOT_FOUND"


@pytest.mark.parametrize(
    "line",
    [
        "mod.on(RoundStart, print, mode='football')",
        "mod.remove_system('Referee', mode='football')",
        "mod.add_button('Mine', mode='football')",
    ],
)
def test_a_game_cannot_change_another(write, tmp_path, line):
    write("class/Ann/mine.py", f"def setup(mod): mod.add_mode('mine'); {line}")
    with Harness(settings={"games": [str(tmp_path / "class")]}, strict=False) as game:
        [problem] = game.server.services.modes.problems.values()
        assert "cannot change another" in problem


def test_authors_are_named_only_to_those_who_could_join(tmp_path):
    with Harness(settings=hand_in(tmp_path, ["Ann Smith"])) as game:
        Page.of_host(game).ask("set-controls", joinPassword="fox")
        page = Page(game)
        assert not page.has_heard("Smith")
        page.ask("give-password", password="fox")
        assert list(titles(page)) == ["Coins · Ann Smith"]


@pytest.mark.slow
def test_one_cup_plays_forty_games(tmp_path):
    with Harness(settings=hand_in(tmp_path, [f"Pupil {n}" for n in range(MOST_ROUNDS)])) as game:
        host = Page.of_host(game)
        rounds = [{"mode": mode} for mode in titles(host).values()]
        host.ask(
            "create-event", plan={"code": "all", "name": "All", "format": "cup", "rounds": rounds}
        )
        ann, played = Page(game, "Ann", "all"), set()
        for command in ["game-start"] + ["game-rise"] * 39:
            host.ask(command)
            played.add(ann.last("hud")["values"]["coins.whose"])
            host.ask("end-round", settle=2)
        assert (len(played), host.event["phase"]) == (40, "finished")


def test_a_mod_named_like_a_built_in_one_takes_nothing_from_it(write):
    mods = (
        write("items.py", "def setup(mod): pass"),
        write("a.py", "def setup(m): m.add_mode('race')"),
    )
    with Harness(mods) as game:
        catalog = game.server.services.modes.catalog
        assert "items" in catalog.choices_of("race") and catalog.modes["race_a"].mod == "a"


def test_a_folder_with_no_mod_says_so(tmp_path):
    hand_in(tmp_path, ["Ann"])
    with ModProblems() as problems, Harness([tmp_path / "class"]):
        [note] = problems.take()
        assert "holds no mod" in note and "--games" in note


def test_folders_as_pupils_really_hand_them_in(write, tmp_path):
    game = "from lib import cfg\ndef setup(mod): mod.add_mode(cfg.NAME)"
    for pupil in "ann", "bo":
        write(f"class/{pupil}/zip/game.py", game)
        write(f"class/{pupil}/zip/lib/cfg.py", f"NAME = {pupil!r}")
    write("class/ann/utils/__init__.py", "")
    write("class/bo/env/pyvenv.cfg", ""), write("class/bo/env/foo.py", "def setup(): 1 / 0")
    write("class/cy/coins.py.txt", "def setup(mod): pass")
    with ModProblems() as problems, Harness(settings={"games": [str(tmp_path / "class")]}) as game:
        assert list(titles(Page(game))) == ["Ann · ann", "Bo · bo"]
        [note] = problems.take()
        assert note.startswith("cy holds no game")
