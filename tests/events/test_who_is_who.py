import pytest
from support.boomcar import club
from support.events import Page
from support.games import ask, party, room_of

from game.common.names import random_code
from netcode.protocol import commands
from server.testing.harness import Harness

PAINT = ("paint", 1, 100)


def test_in_a_full_lobby_whoever_has_been_gone_for_15_seconds_gives_way(tmp_path):
    with club(tmp_path, PAINT, max_players=2) as game:
        ghost, _, new = Page(game, "Ghost", "club"), Page(game, "Bo", "club"), Page(game, "New")
        ghost.vanish()
        game.run(14)
        assert new.ask("join-room", code="club") == "ERR_OVER_CLIENT_AMOUNT"
        game.run(1)
        assert new.ask("join-room", code="club") is None
        assert new.entrants == ["Bo", "New"]
        assert Page(game, token=ghost.token).event is None


@pytest.mark.parametrize("online", [True, False])
def test_a_removal_binds_the_token_and_the_name_and_can_be_undone(tmp_path, online):
    with club(tmp_path, PAINT) as game:
        host, ann = Page.of_host(game), Page(game, "Ann", "club")
        if not online:
            ann.vanish()
        host.ask("kick-entrant", id=1)
        game.run(61)
        ann = Page(game, token=ann.token)
        assert ann.ask("join-room", code="club", nickname="Other") == "ERR_KICKED"
        assert Page(game, "ANN\u200d").ask("join-room", code="club") == "ERR_KICKED"
        neighbour = Page(game, "Bo", "club")
        assert neighbour.ask("set-nickname", nickname="Ann") == "ERR_DUPLICATED_NICKNAME"
        host.ask("restore-entrant", id=host.event["removed"][0]["id"])
        assert (ann.place["entrant"], host.entrants, host.event["removed"]) == (
            1,
            ["Ann", "Bo"],
            [],
        )


def test_a_rooms_removal_binds_too_and_its_owner_can_undo_it():
    with Harness() as game:
        (owner,) = party(game, "race", "Owner")
        bo = Page(game, "Bo", code := room_of(owner).code)
        ask(game, owner, commands.Kick(2))
        assert Page(game, "bo").ask("join-room", code=code) == "ERR_KICKED"
        ask(game, owner, commands.Restore(room_of(owner).removed[0].id))
        assert bo.place["room"]["code"] == code
        bo.vanish()
        ask(game, owner, commands.Kick(2))
        game.run(61)
        assert Page(game, token=bo.token).ask("join-room", code=code, nickname="X") == "ERR_KICKED"


@pytest.mark.parametrize(
    "twin",
    [
        *(f"Anna{each}" for each in "\u200d\ufe0f\u3164\u2800\u034f"),
        "An\u200dna",
        "Аnna",
        "ＡＮＮＡ",
    ],
)
def test_names_that_look_the_same_are_the_same(tmp_path, twin):
    with club(tmp_path, PAINT) as game:
        (owner,) = party(game, "race", "Anna")
        Page(game, "Anna", "club")
        for code in room_of(owner).code, "club":
            assert Page(game, twin).ask("join-room", code=code) == "ERR_DUPLICATED_NICKNAME"


def test_real_names_in_any_script_are_welcome_and_none_passes_for_a_bot(tmp_path):
    names = [
        "Anna",
        "Анна",
        "Аня",
        "علی\u200cرضا",
        "👩\u200d🚀",
        "❤️",
        "Kai",
        "Kal",
        "Ian",
        "Lan",
        "Ána",
    ]
    with club(tmp_path, PAINT) as game:
        pages = [Page(game, name, "club") for name in names]
        assert pages[-1].entrants == names
        assert Page(game, "[bоt] 1").ask("join-room", code="club") == "ERR_NICKNAME_NOT_VALID"


def test_no_code_that_is_drawn_reads_as_rude(monkeypatch):
    letters = iter("FCKN" + "SHTS" + "KKKB" + "CNTS" + "BCDF")
    monkeypatch.setattr("secrets.choice", lambda _: next(letters))
    assert random_code() == "BCDF"


@pytest.mark.parametrize("silently", [False, True])
def test_a_room_whose_owner_vanishes_is_handed_over_in_seconds(silently):
    with Harness() as game:
        ann, bo = party(game, "race", "Ann", "Bo")
        game.freeze(ann)
        ann.channel.unplugged = True
        if not silently:
            ann.channel.drop()
        game.run(5.5)
        assert ask(game, bo, commands.AddBot()) is None
        ann.channel.unplugged = False
        game.thaw(ann)
        game.run(2)
        assert room_of(bo).owner == 1


def test_away_during_a_round_leaves_the_result_standing_and_seats_the_new_phone(tmp_path):
    with club(tmp_path, PAINT, PAINT) as game:
        host, ann, _ = Page.of_host(game), Page(game, "Ann", "club"), Page(game, "Bo", "club")
        host.ask("game-start")
        ann.vanish()
        host.ask("release-entrant", id=1)
        host.ask("end-round")
        game.run(2)
        assert all(entry[4] for entry in host.event["rounds"][0][0])
        host.ask("game-rise")
        second = Page(game, "Ann", "club")
        assert second.place["seat"]
        second.vanish()
        third = Page(game, "ann", "club")
        assert third.place["entrant"] is None
        host.ask("release-entrant", id=1)
        assert third.place["entrant"] == 1 and third.place["seat"]


def test_away_in_a_locked_lobby_keeps_the_place_for_the_new_phone(tmp_path):
    with club(tmp_path, PAINT) as game:
        host, ann = Page.of_host(game), Page(game, "Ann", "club")
        host.ask("lock-event", locked=True)
        ann.vanish()
        host.ask("release-entrant", id=1)
        assert host.entrants == ["Ann"]
        assert Page(game, "Ann", "club").place["entrant"] == 1


def test_a_command_for_a_round_that_has_passed_does_nothing(tmp_path):
    with club(tmp_path, *[("paint", 1, 1)] * 3) as game:
        host, _ = Page.of_host(game), Page(game, "Ann", "club")
        assert [host.ask("game-start", round=1) for _ in range(2)] == [None, "ERR_MOVED_ON"]
        game.run_until(lambda: host.event["phase"] == "results")
        assert host.ask("end-round", round=1) == "ERR_MOVED_ON"
        assert host.event["phase"] == "results"
        host.ask("game-rise", round=2)
        for command in "redo-round", "finish-event", "end-round", "close-event":
            assert host.ask(command, round=1) == "ERR_MOVED_ON"
        assert (host.event["phase"], len(host.event["rounds"])) == ("playing", 2)
        game.run_until(lambda: host.event["phase"] == "results")
        assert (host.ask("end-round"), host.event["phase"]) == ("ERR_NO_ROUND", "results")
