import pytest
from support.boomcar import club
from support.events import Page
from support.games import ask, party, room_of

from game.modes.paint_board import centre_of
from game.names import random_code
from netcode.protocol import commands
from server.testing.harness import Harness

PAINT = ("paint", 1, 100)


def names_in(page):
    return [each["name"] for each in page.event["entrants"]]


def test_in_a_full_lobby_whoever_has_been_gone_for_15_seconds_gives_way(tmp_path):
    with club(tmp_path, PAINT, max_players=2) as game:
        ghost, _, new = Page(game, "Ghost", "club"), Page(game, "Bo", "club"), Page(game, "New")
        ghost.vanish()
        game.run(14)
        assert new.ask("join-room", code="club") == "ERR_OVER_CLIENT_AMOUNT"
        game.run(1)
        assert new.ask("join-room", code="club") is None
        assert names_in(new) == ["Bo", "New"]
        assert Page(game, token=ghost.token).event is None


@pytest.mark.parametrize("leaving", ["leave-room", "leave"])
def test_the_token_that_held_a_place_wins_it_back_from_a_name(tmp_path, leaving):
    with club(tmp_path, PAINT) as game:
        host, ann, _ = Page.of_host(game), Page(game, "Ann", "club"), Page(game, "Bo", "club")
        host.ask("game-start")
        ann.ask(leaving)
        thief = Page(game, "ann", "club")
        assert thief.place["entrant"] == 1 and host.event["entrants"][0]["byName"]
        host.ask("lock-event", locked=True)
        ann = Page(game, token=ann.token, code="club")
        assert (ann.place["entrant"], ann.place["name"], thief.event) == (1, "Ann", None)
        assert ann.place["seat"] and "byName" not in host.event["entrants"][0]
        assert thief.ask("join-room", code="club") == "ERR_EVENT_LOCKED"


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
        assert (ann.place["entrant"], names_in(host), host.event["removed"]) == (
            1,
            ["Ann", "Bo"],
            [],
        )


def test_removals_and_earlier_tokens_outlast_a_restart(tmp_path):
    with club(tmp_path, PAINT) as game:
        host, ann, bo = Page.of_host(game), Page(game, "Ann", "club"), Page(game, "Bo", "club")
        host.ask("kick-entrant", id=1)
        host.ask("release-entrant", id=2)
        Page(game, "Bo", "club")
        stored = dict(game.stored_events)
    with Harness() as game:
        game.server.open_tournaments([], stored)
        assert (
            Page(game, token=ann.token).ask("join-room", code="club", nickname="X") == "ERR_KICKED"
        )
        assert Page(game, token=bo.token).place["entrant"] == 2


def test_a_removal_in_a_heat_that_is_undone_keeps_what_they_had_done(tmp_path):
    with club(tmp_path, PAINT, PAINT) as game:
        host, ann, _ = Page.of_host(game), Page(game, "Ann", "club"), Page(game, "Bo", "club")
        host.ask("game-start")
        game.run(4)
        (heat,) = game.server.tournaments.find("club").heats.values()
        x, y = centre_of(heat.match.world, 1)
        ann.ask("tap", x=x, y=y)
        host.ask("kick-entrant", id=1)
        host.ask("restore-entrant", id=1)
        host.ask("end-round")
        game.run(2)
        assert [(entry[0], entry[4]) for entry in host.event["rounds"][0][0]] == [
            (1, True),
            (2, False),
        ]
        host.ask("kick-entrant", id=1)
        assert not any(entry[4] for entry in host.event["rounds"][0][0])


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
        assert names_in(pages[-1]) == names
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
        assert names_in(host) == ["Ann"]
        assert Page(game, "Ann", "club").place["entrant"] == 1


def test_a_command_for_a_round_that_has_passed_does_nothing(tmp_path):
    with club(tmp_path, *[("paint", 1, 1)] * 3) as game:
        host, _ = Page.of_host(game), Page(game, "Ann", "club")
        assert [host.ask("game-start", round=1) for _ in range(2)] == [None, None]
        game.run_until(lambda: host.event["phase"] == "results")
        assert host.ask("end-round", round=1) is None
        assert host.event["phase"] == "results"
        host.ask("game-rise", round=2)
        for command in "redo-round", "finish-event", "end-round":
            assert host.ask(command, round=1) is None
        assert (host.event["phase"], len(host.event["rounds"])) == ("playing", 2)
        game.run_until(lambda: host.event["phase"] == "results")
        host.ask("end-round")
        assert host.event["phase"] == "finished"


def test_the_host_takes_a_place_back_from_an_impostor(tmp_path):
    with club(tmp_path, PAINT) as game:
        host, ann, _ = Page.of_host(game), Page(game, "Ann", "club"), Page(game, "Bo", "club")
        host.ask("game-start")
        ann.ask("leave-room")
        thief = Page(game, "Ann", "club")
        host.ask("release-entrant", id=1)
        assert Page(game, token=thief.token).event is None
        assert ann.ask("join-room", code="club", nickname="Other") is None
        assert ann.place["entrant"] == 1
