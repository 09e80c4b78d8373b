"""Whose a place in an event is, who gives way, and who is remembered."""

import gc

import pytest
from support.boomcar import Driver, club, cup
from support.events import Page, after_one_round, play_round, room_by

from server.testing.harness import Harness

PAINT, RELAY = ("paint", 1, 100), ("relay", 1, 100)


@pytest.fixture
def game(tmp_path):
    with cup(tmp_path, PAINT, PAINT) as game:
        yield game


@pytest.mark.parametrize("leaving", ["leave-room", "leave"])
def test_typing_a_departed_leaders_name_takes_nothing(game, leaving):
    host, ann, _ = after_one_round(game)
    ann.ask(leaving)
    thief = Page(game, "ann", "club")
    assert thief.place["entrant"] is None
    assert thief.place["claims"] == host.place["claims"] == [[1, host.id_of("ann")]]
    assert Driver(game, None, "club").ask("set-nickname", nickname="Ann")
    host.ask("lock-event", locked=True)
    assert Page(game, "Ann").ask("join-room", code="club") == "ERR_EVENT_LOCKED"
    host.ask("remove-player", id=host.id_of("ann"))
    assert (thief.event, host.table[0]) == (None, (1, "Ann", 100))
    ann = ann.again(code="club")
    assert (ann.place["entrant"], ann.place["name"]) == (1, "Ann")


def test_a_place_passes_when_the_host_agrees_and_can_pass_back(game):
    host, ann, _ = after_one_round(game)
    ann.vanish()
    new = Page(game, "Ann", "club")
    for _ in range(2):
        host.ask("release-entrant", id=1)
    assert new.place["entrant"] == 1 and "offered" not in host.event["entrants"][0]
    ann = ann.again()
    assert ann.event is None
    ann.ask("join-room", code="club", nickname="Ann")
    assert (ann.place["entrant"], new.place["entrant"]) == (None, 1)
    host.ask("release-entrant", id=1)
    assert (ann.place["entrant"], new.event) == (1, None)


def test_an_offer_ends_when_the_old_phone_wakes(game):
    host, ann, _ = after_one_round(game)
    ann.vanish()
    host.ask("release-entrant", id=1)
    ann.again().vanish()
    assert Page(game, "Ann", "club").place["entrant"] is None


def test_a_program_returns_by_name_and_only_to_a_programs_place(tmp_path):
    with cup(tmp_path, RELAY, RELAY, RELAY) as game:
        host, program = Page.of_host(game), Driver(game, "Program", "club")
        phone = Page(game, "Phone", "club")
        play_round(game, host, program)
        program.leave(), phone.ask("leave")
        (page := Page(game, "Program", "club")).ask("leave")
        assert page.place["entrant"] is None
        Driver(game, "Program", "club"), Driver(game, "Phone", "club")
        game.run(0.25)
        assert (host.entrants, host.event["left"]) == (["Program", "Phone", "Phone 2"], [2])


def test_no_player_changes_a_finished_event(tmp_path):
    with cup(tmp_path, RELAY) as game:
        host, program = Page.of_host(game), Driver(game, "Program", "club")
        ann = Page(game, "Ann", "club")
        play_round(game, host, program)
        before = host.event, dict(game.store.events)
        assert ann.ask("set-nickname", nickname="Other") == "ERR_EVENT_IS_OVER"
        ann.ask("leave-room"), program.leave()
        assert Page(game, "Ann", "club").place["entrant"] is None
        assert Driver(game, "Program").ask("join-event", code="club") == "ERR_GAME_HAS_STARTED"
        assert ann.again(code="club").place["entrant"] == 2
        assert (host.event, game.store.events) == before


def test_absentees_who_never_played_give_way_and_those_who_are_there_play_together(tmp_path):
    with cup(tmp_path, *[("relay", 10, 100)] * 3, max_players=40) as game:
        host, real = Page.of_host(game), [Page(game, name, "club") for name in "ABCD"]
        for number in range(36):
            Page(game, f"Fake {number}", "club", settle=0).vanish()
        host.ask("game-start")
        groups = [{entry[0] for entry in group} for group in host.event["rounds"][0]]
        assert groups[0] == {1, 2, 3, 4} and sum(map(len, groups)) == 40
        game.server.tournaments.find("club").heats[0].call_time()
        game.run(5)
        assert host.event["phase"] == "results", "nobody waits for heats to which nobody came"
        assert {points for _, name, points in host.table if name.startswith("Fake")} == {10}
        real[0].vanish()
        game.run(16)
        late = [Page(game, f"Late {number}", "club", settle=0.1) for number in range(37)]
        assert [bool(each.place["entrant"]) for each in late] == [True] * 36 + [False]
        assert host.entrants[:4] == list("ABCD")


def test_a_phone_that_only_sleeps_wakes_in_its_heat(tmp_path):
    with club(tmp_path, ("race", 2, 200)) as game:
        host, pages = Page.of_host(game), [Page(game, name, "club") for name in "ABCD"]
        pages[0].vanish()
        game.run(200)
        host.ask("game-start")
        assert pages[0].again().place["seat"]


def test_a_finished_event_holds_no_session(tmp_path):
    with club(tmp_path, RELAY, settings={"max_players": 5}) as game:
        host, pages = Page.of_host(game), [Page(game, name, "club") for name in "ABCD"]
        play_round(game, host)
        game.crash()
        assert len(game.server.sessions) == 0
        assert pages[0].again().event is None
        assert [Page(game, name, "arena").refusal for name in "WXYZ"] == [None] * 4


def test_no_time_limit_runs_during_a_pause(tmp_path):
    with club(tmp_path, PAINT, max_players=1) as game:
        host, sleeper = Page.of_host(game), Page(game, "Sleeper", "club")
        (ann, _), (bo, empty) = room_by(game, "Ann"), room_by(game, "Bo")
        ann.vanish(), sleeper.vanish(), bo.ask("leave-room")
        host.ask("set-controls", paused=True)
        game.run(119)
        assert bo.ask("join-room", code="club") == "ERR_OVER_CLIENT_AMOUNT"
        host.ask("set-controls", paused=False)
        game.run(25)
        assert bo.ask("join-room", code=empty) is None
        game.run(30)
        assert ann.again().place["seat"]


@pytest.mark.slow
def test_joining_again_and_again_fills_neither_memory_nor_disk(tmp_path):
    with cup(tmp_path, RELAY, RELAY) as game:
        host, ann = Page.of_host(game), Page(game, "Ann", "club")
        play_round(game, host)
        size = len(game.store.events["CLUB"])
        for number in range(300):
            page = Page(game, f"Guest {number}", "club", settle=0)
            page.ask("create-room", mode="paint", settle=0)
            page.vanish() if number % 2 else page.ask("leave", settle=0)
        game.run(160)
        gc.collect()
        assert len(game.server.services.people) == 2 and game.store.rows == {}
        assert len(game.store.events["CLUB"]) <= size + 2
        assert (page.again().refusal, ann.again().refusal) == ("ERR_SEAT_NOT_FOUND", None)


def test_someone_who_holds_a_place_gets_back_into_a_full_server():
    with Harness(settings={"max_players": 1}) as game:
        ann = Page(game, "Ann", "pipeline-of-richer-pay")
        ann.vanish()
        Page(game, "Bo", "arena")
        assert Page(game).refusal == "ERR_OVER_CLIENT_AMOUNT"
        assert ann.again().place["entrant"] == 1


def test_the_host_says_which_of_two_phones_gets_a_place(game):
    host, ann, _ = after_one_round(game)
    ann.vanish()
    real, joker = Page(game, "Ann", "club"), Page(game, "Ann", "club")
    assert host.place["claims"] == real.place["claims"] + joker.place["claims"]
    host.ask("release-entrant", id=1, to=real.place["claims"][0][1])
    assert (real.place["entrant"], joker.place["entrant"]) == (1, None)


def test_a_place_stays_with_a_phone_that_has_woken_before_the_host_answers(game):
    host, ann, _ = after_one_round(game)
    ann.vanish()
    ((_, joker),) = Page(game, "Ann", "club").place["claims"]
    ann = ann.again()
    assert host.ask("release-entrant", id=1, to=joker) == "ERR_MOVED_ON"
    assert ann.place["entrant"] == 1


def test_removing_a_thief_bars_the_real_one_no_more_after_a_restart(game):
    host, ann, _ = after_one_round(game)
    ann.ask("leave-room"), Page(game, "ann", "club")
    host.ask("remove-player", id=host.id_of("ann"))
    game.crash()
    ann = ann.again()
    assert ann.ask("join-room", code="club", nickname="Ann") is None
