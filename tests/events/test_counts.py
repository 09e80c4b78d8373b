"""Games that need so many players, and take no more than so many."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.events import Page, end_round

from server.testing.harness import Harness
from server.tournaments import bracket

DUEL = """
from game.api import *
def setup(mod):
    mod.add_mode("duel", min_players=2, max_players=2, round_seconds=20)
    mod.on(PlayStart, lambda _: world().set_hud("began with", len(players())))
"""


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "duel.py").write_text(DUEL)
    return [tmp_path / "duel.py"]


def event(tmp_path, format_, rounds):
    plan = f'code = "club"\nname = "Club"\nformat = "{format_}"\n'
    (path := tmp_path / "club.toml").write_text(plan + '[[rounds]]\nmode = "duel"\n' * rounds)
    return {"events": [str(path)]}


def test_a_room_waits_for_enough_and_too_many_take_turns(duel):
    with Harness(duel) as game:
        ann = Page(game, "Ann")
        ann.ask("create-room", mode="duel")
        assert (ann.room["missing"], ann.ask("start-round")) == (1, "ERR_TOO_FEW_PLAYERS")
        Page(game, "Bo", code := ann.room["code"])
        assert ann.room["missing"] == 0
        assert Page(game, "Cy").ask("join-room", code=code) == "ERR_ROOM_FULL"
        ann.ask("set-room", mode="eraser")
        Page(game, "Di", code), Page(game, "Ed", code)
        ann.ask("set-room", mode="duel")
        played = []
        for _ in range(2):
            ann.ask("start-round"), ann.ask("stop-round", results=True, settle=2)
            played += [name for _, _, name, _ in ann.room["results"]]
        assert sorted(played) == ["Ann", "Bo", "Di", "Ed"]


def test_the_arena_waits_too_and_then_gives_the_whole_time(duel):
    with Harness(duel, mode="duel") as game:
        ann = game.join("Ann")
        game.run(5)
        assert list(ann.hud) == ["hud.waiting"]
        game.join("Bo")
        game.run(0.3)
        assert ann.hud == {"began with": 2} and game.world.time_left > 19
        assert Page(game, "Cy").ask("join-room", code="arena") == "ERR_ROOM_FULL"


def test_a_cup_makes_pairs_and_gives_each_bye_to_someone_else(duel, tmp_path):
    with Harness(duel, settings=event(tmp_path, "cup", 3)) as game:
        pages = [Page(game, name, "club") for name in "ABCDE"]
        host, byes = Page.of_host(game), []
        pages[0].vanish()
        for command in "game-start", "game-rise", "game-rise":
            assert host.ask(command) is None
            *pairs, [(entrant, place, score, *_)] = host.event["rounds"][-1]
            assert ([len(each) for each in pairs], place, score) == ([2, 2], 1, None)
            byes.append(entrant)
            end_round(game, host)
        assert len(set(byes)) == 3 and 1 not in byes and host.event["phase"] == "finished"


def test_a_round_with_too_few_for_one_group_is_over_at_once(duel, tmp_path):
    with Harness(duel, settings=event(tmp_path, "knockout", 2)) as game:
        ann, host = Page(game, "Ann", "club"), Page.of_host(game)
        host.ask("game-start"), host.ask("game-rise")
        assert (ann.event["phase"], ann.table) == ("finished", [(1, "Ann", None)])


@given(st.integers(1, 200), st.integers(1, 50), st.integers(1, 8), st.integers(0, 30))
def test_every_group_is_of_a_size_that_the_game_takes(players, wanted, smallest, more):
    count = bracket.count_groups(players, wanted, smallest, largest := smallest + more)
    playing = min(players, count * largest)
    groups = bracket.form_groups(range(playing), count)
    assert all(smallest <= len(group) <= largest for group in groups)
    assert sum(map(len, groups)) == playing > players - smallest
