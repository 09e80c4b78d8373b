"""Results are only added: no crash and no slip of the host's loses one."""

import pytest
from support.boomcar import club, cup
from support.events import Page, after_one_round, end_round

from server.storage.database import FILE_NAME, Database
from server.storage.store import PastEvent

PAINT, TWO_GROUPS = ("paint", 1, 100), ("paint", 2, 100)
MOD = "def setup(mod):\n    mod.add_mode('tag')"


@pytest.fixture
def game(tmp_path):
    with cup(tmp_path, PAINT, PAINT, PAINT) as game:
        yield game


@pytest.mark.parametrize("shown", [False, True])
@pytest.mark.parametrize("command", ["game-start", "game-rise"])
def test_heats_that_had_finished_stand_after_a_crash(tmp_path, shown, command):
    with club(tmp_path, TWO_GROUPS, PAINT) as game:
        host, pages = Page.of_host(game), [Page(game, name, "club") for name in "ABCD"]
        host.ask("game-start")
        (winner, loser), others = ([e[0] for e in group] for group in host.event["rounds"][0])
        pages[winner - 1].paint([1])
        game.server.tournaments.find("club").heats[0].call_time()
        game.run(2 if shown else 0.1)
        game.crash()
        host, pages = Page.of_host(game), [page.again() for page in pages]
        result = [[winner, 1, 1, 1, True], [loser, 2, 0, 0, False]]
        assert host.event["interrupted"] and host.event["rounds"][0][0] == result
        assert host.ask(command, round=1) is None
        assert {page.place["entrant"] for page in pages if page.place["seat"]} == set(others)
        end_round(game, host)
        assert host.event["rounds"][0][0] == result and not host.event["interrupted"]


def test_redo_keeps_the_old_round_until_the_new_one_has_finished_and_after(game):
    host, ann, bo = after_one_round(game)
    old, csv = host.table, host.csv()
    for _ in range(2):
        host.ask("redo-round", round=1, attempt=1)
    assert (host.event["attempt"], host.table, host.csv()) == (2, old, csv)
    game.crash()
    host, ann, bo = Page.of_host(game), ann.again(), bo.again()
    assert (host.event["phase"], host.event["attempt"], host.table) == ("results", 1, old)
    host.ask("redo-round")
    bo.paint([1])
    end_round(game, host)
    assert host.table == [(1, "Bo", 100), (2, "Ann", 10)]
    assert host.event["otherAttempts"] == [{"number": 1, "played": 1, "heats": 1}]
    host.ask("choose-attempt", attempt=1)
    assert (ann.table, host.csv()) == (old, csv)


def test_next_round_alone_carries_on_after_finish(game):
    host, ann, _ = after_one_round(game)
    host.ask("finish-event")
    assert host.ask("redo-round") == host.ask("gather") == "ERR_EVENT_IS_OVER"
    game.crash()
    host, ann = Page.of_host(game), ann.again(code="club")
    assert host.ask("game-rise", code="club", round=2) is None
    assert ann.place["seat"] and ann.table[0] == (1, "Ann", 100)


def test_close_keeps_the_results_and_only_deleting_erases_them(game):
    host, *_ = after_one_round(game)
    csv = host.csv()
    for _ in range(2):
        host.ask("close-event", code="club", round=1)
    game.crash()
    host = Page.of_host(game)
    (past,) = host.last("events")["past"]
    assert (past["name"], past["players"], host.csv(past=past["id"])) == ("Club", 2, csv)
    host.ask("delete-event", id=past["id"])
    assert host.last("events")["past"] == [] and "Ann" not in repr(vars(game.store))


def test_a_deleted_events_names_are_gone_from_the_file(tmp_path):
    past = PastEvent("id", "club", "Club", 0, 1, b"Rumpelstiltskin" * 500)
    for write, is_there in (Database.save, True), (Database.forget, False):
        write(database := Database(tmp_path), past)
        database.close()
        assert (b"Rumpelstiltskin" in (tmp_path / FILE_NAME).read_bytes()) == is_there


@pytest.mark.parametrize("mend", ["skip", "change"])
def test_a_round_whose_mod_has_gone_can_be_skipped_or_changed(tmp_path, mend):
    (mod := tmp_path / "tag.py").write_text(MOD)
    rounds = PAINT, ("tag", 1, 100), ("tag", 1, 100), PAINT
    with cup(tmp_path, *rounds, mods=[mod]) as game:
        _, ann, _ = after_one_round(game)
        game.crash()
        host, ann = Page.of_host(game), ann.again()
        assert host.ask("game-rise") == "ERR_MODE_NOT_FOUND"
        first, gone, *rest = host.event["plan"]["rounds"]
        assert host.ask("set-rounds", rounds=[gone, *rest]) == "ERR_GAME_HAS_STARTED"
        mended = rest[1:] if mend == "skip" else [gone | {"mode": "race"}, *rest]
        assert host.ask("set-rounds", rounds=[first, *mended]) is host.ask("game-rise") is None
        assert ann.room["mode"] == mended[0]["mode"] and ann.table[0] == (1, "Ann", 100)


def test_a_command_for_a_closed_event_spares_the_next_one_with_its_code(game):
    host, *_ = after_one_round(game)
    stale = {"code": "club", "event": host.event["id"]}
    host.ask("close-event", round=1, **stale)
    host.ask("follow-event", code="club")
    Page(game, "Cy", "club"), host.ask("game-start")
    assert host.ask("close-event", round=1, **stale) == "ERR_MOVED_ON"
    assert host.ask("kick-entrant", id=1, **stale) == "ERR_MOVED_ON"
    assert (host.event["phase"], host.entrants) == ("playing", ["Cy"])


def test_undo_after_close_puts_the_winner_back_into_the_csv(game):
    host, *_ = after_one_round(game)
    csv = host.csv()
    host.ask("kick-entrant", id=1), host.ask("close-event")
    game.crash()
    host = Page.of_host(game)
    (past,) = host.last("events")["past"]
    assert "Ann" not in host.csv(past=past["id"])
    host.ask("restore-player", id=host.overview["removed"][0]["id"])
    assert host.csv(past=past["id"]) == csv


def test_deleting_an_event_erases_the_names_that_the_host_gave_or_removed(game):
    host, *_ = after_one_round(game)
    host.ask("rename-entrant", id=1, nickname="Annabel", fixed=True)
    host.ask("kick-entrant", id=2), host.ask("close-event")
    host.ask("delete-event", id=host.last("events")["past"][0]["id"])
    assert game.store.rows == {}


def test_a_skip_lasts_through_a_restart_and_a_stale_one_does_not_undo_it(game):
    host = Page.of_host(game)
    rounds = host.event["plan"]["rounds"]
    assert host.ask("set-rounds", round=0, edits=0, rounds=rounds[:1]) is None
    assert host.ask("set-rounds", round=0, edits=0, rounds=rounds[:2]) == "ERR_MOVED_ON"
    game.crash()
    assert len(game.server.tournaments.get("club").plan.rounds) == 1


def test_a_skipped_round_is_no_attempt_at_the_next(tmp_path):
    with cup(tmp_path, ("relay", 2, 100), PAINT) as game:
        host, _ = Page.of_host(game), [Page(game, name, "club") for name in "ABCD"]
        host.ask("game-start")
        game.server.tournaments.get("club").heats[0].call_time()
        game.run(3), game.crash()
        host = Page.of_host(game)
        host.ask("set-rounds", rounds=host.event["plan"]["rounds"][1:])
        assert host.ask("game-start") is None
        assert (host.event["attempt"], host.event["otherAttempts"]) == (1, [])


def test_going_on_after_finish_takes_those_who_came_or_woke_meanwhile(game):
    host, ann, _ = after_one_round(game)
    host.ask("finish-event"), ann.vanish(), game.run(61)
    ann, late = ann.again(), Page(game, "Late", "club")
    host.ask("game-rise")
    assert ann.place["seat"] and late.place["seat"]
