"""A removal is a mark, so after Undo all is as it was."""

import pytest
from support.boomcar import club, cup
from support.events import Page, end_round, room_by

from game.components import Look, Player
from server.testing.harness import Harness

PAINT = ("paint", 1, 100)


@pytest.fixture
def game():
    with Harness(settings={"eraser": {"bullets": 0}, "paint": {"round_seconds": 2}}) as game:
        yield game


def room_with_a_winner(game):
    """Bo has won once."""
    ann, code = room_by(game, "Ann", "paint")
    bo = Page(game, "Bo", code)
    ann.ask("start-round")
    bo.paint([1])
    game.run_until(lambda: ann.room["phase"] == "results")
    assert wins_in(ann) == {"Ann": 0, "Bo": 1}
    return ann, bo, code


def wins_in(page):
    return {each["name"]: each.get("wins", 0) for each in page.room["members"]}


def kick(owner, name):
    owner.ask("kick", id=next(each["id"] for each in owner.room["members"] if each["name"] == name))


def undo(owner):
    owner.ask("restore", id=owner.room["removed"][0]["id"])


def test_wins_and_a_team_last_through_a_removal(game):
    ann, bo, _ = room_with_a_winner(game)
    ann.ask("set-room", mode="football")
    bo.ask("set-team", team=ann.room["teams"][0]["name"])
    before = ann.place, bo.place
    kick(ann, "Bo")
    assert (wins_in(ann), bo.room) == ({"Ann": 0}, None)
    undo(ann)
    assert (ann.place, bo.place) == before


@pytest.mark.slow
@pytest.mark.parametrize("how", ["leave-room", "leave", "sleep"])
def test_wins_last_as_long_as_the_room(game, how):
    ann, bo, code = room_with_a_winner(game)
    bo.vanish() if how == "sleep" else bo.ask(how)
    game.run(130)
    assert wins_in(ann) == {"Ann": 0}
    assert bo.again().ask("join-room", code=code, nickname="Bo") is None
    assert wins_in(ann) == {"Ann": 0, "Bo": 1}


def test_undo_works_while_the_pupil_reloads_and_in_a_room_that_is_over_full(game):
    ann, code = room_by(game, "Ann")
    *_, last = (Page(game, name, code) for name in "BCDE")
    ann.ask("set-room", mode="paint")
    before = ann.room
    kick(ann, "E")
    last.vanish()
    undo(ann)
    assert last.again().room == ann.room == before


@pytest.mark.parametrize("playing", [False, True])
def test_the_owner_and_their_round_are_as_before_after_the_hosts_undo(game, playing):
    host, (ann, code) = Page.of_host(game), room_by(game, "Ann")
    if playing:
        ann.ask("start-round")
    else:
        Page(game, "Bo", code)
    before = ann.place
    host.ask("remove-player", id=host.id_of("Ann"))
    game.run(45)
    host.ask("restore-player", id=host.overview["removed"][0]["id"])
    assert ann.place == before and ann.room["owner"] == ann.place["seat"]


def test_in_the_arena_the_life_loses_its_name_goes_on_and_ends_after_a_minute(game):
    def labels():
        return list(game.world.columns(Look).label[game.world.rows(Player)])

    host, ann = Page.of_host(game), Page(game, "Ann", "arena")
    ann_id, life = host.id_of("Ann"), game.world.entities(game.world.rows(Player))
    host.ask("remove-player", id=ann_id)
    assert (labels(), game.match.standings()) == ([""], ())
    host.ask("restore-player", id=ann_id)
    assert (labels(), game.world.entities(game.world.rows(Player))) == (["Ann"], life)
    host.ask("remove-player", id=ann_id)
    game.run(61)
    assert labels() == []
    host.ask("restore-player", id=ann_id)
    assert labels() == ["Ann"] and ann.place["seat"]


def test_after_undo_in_a_running_heat_the_pupil_plays_on(tmp_path):
    with club(tmp_path, PAINT, PAINT) as game:
        host, ann, bo = Page.of_host(game), Page(game, "Ann", "club"), Page(game, "Bo", "club")
        host.ask("game-start")
        ann.paint([1, 2])
        before = ann.place
        host.ask("kick-entrant", id=1)
        bo.heard.clear()
        bo.paint([3, 4, 5])
        assert not bo.has_heard("Ann")
        host.ask("restore-entrant", id=1)
        assert ann.place == before
        ann.paint([6, 7])
        end_round(game, host)
        assert [entry[:3] for entry in host.event["rounds"][0][0]] == [[1, 1, 4], [2, 2, 3]]


def test_after_undo_once_the_heat_is_over_the_result_stands_and_goes_through(tmp_path):
    def places_and_risers():
        return [(entry[0], entry[1], entry[4]) for entry in host.event["rounds"][0][0]]

    with club(tmp_path, PAINT, PAINT) as game:
        host, ann, _ = Page.of_host(game), Page(game, "Ann", "club"), Page(game, "Bo", "club")
        host.ask("game-start")
        ann.paint([1])
        host.ask("kick-entrant", id=1)
        end_round(game, host)
        assert places_and_risers() == [(2, 1, True)]
        game.crash()
        host, ann = Page.of_host(game), ann.again()
        host.ask("restore-entrant", id=1)
        assert places_and_risers() == [(1, 1, True), (2, 2, False)]
        host.ask("game-rise")
        assert ann.place["seat"]


def test_a_later_removal_leaves_the_others_points_as_they_were_shown(tmp_path):
    with cup(tmp_path, PAINT, PAINT) as game:
        host, ann, bo, _ = Page.of_host(game), *(Page(game, name, "club") for name in "ABC")
        host.ask("game-start")
        ann.paint([1, 2]), bo.paint([3])
        end_round(game, host)
        host.ask("kick-entrant", id=1)
        assert host.table == [(1, "B", 55), (2, "C", 10)]


def test_a_rename_and_a_removal_from_the_server_last_through_a_restart(game):
    host, rude, out = Page.of_host(game), Page(game, "Rude", "arena"), Page(game, "Out", "arena")
    host.ask("rename-player", id=host.id_of("Rude"), nickname="Ann")
    host.ask("remove-player", id=host.id_of("Out"))
    game.crash()
    host, rude, out = Page.of_host(game), rude.again(), out.again()
    rude.ask("create-room", mode="race", nickname="Rude")
    assert rude.place["name"] == "Ann"
    assert out.ask("create-room", mode="race", nickname="Other") == "ERR_KICKED"
    assert Page(game, "out").ask("join-room", code="arena") == "ERR_KICKED"
    host.ask("restore-player", id=host.overview["removed"][0]["id"])
    game.crash()
    assert Page(game, "out").ask("join-room", code="arena") is None


def test_undo_fetches_an_entrant_from_the_arena(tmp_path):
    with cup(tmp_path, PAINT) as game:
        host, ann = Page.of_host(game), Page(game, "Ann", "club")
        host.ask("game-start"), host.ask("kick-entrant", id=1)
        assert ann.ask("join-room", code="arena") is None
        host.ask("restore-entrant", id=1)
        assert (ann.place["entrant"], ann.room["mode"]) == (1, "paint")


def test_undo_after_the_next_draw_leaves_who_went_through_until_redo(tmp_path):
    with club(tmp_path, PAINT, PAINT) as game:
        host, pages = Page.of_host(game), [Page(game, name, "club") for name in "ABCD"]
        host.ask("game-start")
        for page, buttons in zip(pages, ([1, 2, 3], [4, 5], [6]), strict=False):
            page.paint(buttons)
        host.ask("kick-entrant", id=1), end_round(game, host), host.ask("game-rise")
        host.ask("restore-entrant", id=1)
        assert [each[0] for each in host.event["rounds"][0][0] if each[4]] == [2, 3]
        host.ask("redo-round")
        assert [each[0] for each in host.event["rounds"][0][0] if each[4]] == [1, 2]
