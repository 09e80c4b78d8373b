"""A record belongs to the person who set it, and to the rules that it was set under."""

import pytest
from support.driving import drive, race
from support.events import Page
from support.games import connect

from game.components import Ghost, Look
from server.storage.store import Record, StoredReplay
from server.testing.harness import Harness

WIND = "def setup(mod):\n    from game.api import Spawn\n    mod.on(Spawn, lambda spawn: None)"


@pytest.fixture
def game():
    with Harness(settings={"race": {"countdown_seconds": 0, "laps": 1}}) as game:
        yield game


def live(game, page, seconds, name=None):
    """A life in the arena, shorter than the shield lasts."""
    assert page.ask("join-room", code="arena", nickname=name) is None
    game.run(seconds)
    page.ask("leave-room")
    return page


def listed(game):
    return [(row.name, row.score) for row in game.records_of(game.server.arena)]


def drive_a_lap(game, name, buttons=0):
    (client,) = race(game, name)
    drive(game, [client], 60, buttons, until=lambda: "hud.finished" in client.hud)
    return client


def ghosts_seen_by(game, name):
    (client,) = race(game, name)
    game.run(0.5)
    return list(client.world.columns(Look).label[client.world.rows(Ghost, Look)])


def test_a_list_may_hold_a_name_twice_and_each_improves_only_their_own(game):
    first, second = live(game, Page(game, "Ann"), 1), live(game, Page(game, "Ann"), 2)
    assert listed(game) == [("Ann", 2), ("Ann", 1)]
    game.crash()
    first, second = first.again(name="Ann"), second.again(name="Ann", code="arena")
    live(game, first, 4)  # as Ann 2, since the other is there
    assert second.records() == [("Ann", 4), ("Ann", 2)]
    assert second.last("records")["own"] == 1


def test_those_of_the_original_protocols_go_by_name(game):
    live(game, Page(game, "Ann"), 1)
    for seconds in 2, 3:
        classic = connect(game, "Ann", classic=True)
        game.run(seconds)
        game.leave(classic)
    assert listed(game) == [("Ann", 3), ("Ann", 1)]


@pytest.mark.slow
def test_a_faster_lap_under_her_name_leaves_her_ghost_alone(game):
    drive_a_lap(game, "Ann"), drive_a_lap(game, "Ann", buttons=1)
    assert [each.name for each in game.store.read(StoredReplay)] == ["Ann", "Ann"]


def test_a_removed_persons_records_are_hidden_and_a_rename_shows_in_them(game):
    host, rude = Page.of_host(game), live(game, Page(game, "Rude"), 1)
    rude.ask("join-room", code="arena")
    classic = connect(game, "Crude", classic=True)
    game.freeze(classic)
    ids = [host.id_of(name) for name in ("Rude", "Crude")]
    for id_ in ids:
        host.ask("remove-player", id=id_)
    game.run(61)
    assert listed(game) == []
    host.ask("restore-player", id=ids[0])
    host.ask("rename-player", id=ids[0], nickname="Ann")
    assert [name for name, _ in listed(game)] == ["Ann"]


@pytest.mark.slow
def test_the_console_deletes_a_record_with_its_ghost_and_a_removal_hides_one(game):
    host, _ = Page.of_host(game), drive_a_lap(game, "Rude")
    assert len(ghosts_seen_by(game, "Bo")) == 1
    host.ask("remove-player", id=(rude := host.id_of("Rude")))
    assert ghosts_seen_by(game, "Cy") == []
    host.ask("find-records", name=" RUD")
    (found,) = host.last("found-records")["records"]
    assert (found["name"], found["hidden"]) == ("Rude", True)
    host.ask("delete-record", board=found["board"], owner=found["owner"])
    host.ask("restore-player", id=rude)
    assert ghosts_seen_by(game, "Di") == game.store.read(Record) == []
    assert game.store.read(StoredReplay) == []


def test_lives_under_other_rules_have_a_list_of_their_own(tmp_path):
    def board(mods=(), **eraser):
        with Harness(mods, settings={"eraser": eraser}) as game:
            live(game, Page(game, "Ann"), 1)
            assert listed(game) == [("Ann", 1)]
            return game.store.read(Record)[0].board

    (mod := tmp_path / "wind.py").write_text(WIND)
    assert board() == board(bullets=500, seats=9) == "eraser"
    assert len({"eraser", board(bullets=0), board(bullets=1), board([mod])}) == 4


def test_a_given_name_binds_for_a_day_and_stays_in_the_records(game, monkeypatch):
    host, page = Page.of_host(game), live(game, Page(game, "Rude"), 2)
    host.ask("rename-player", id=host.id_of("Rude"), nickname="Ann")
    assert live(game, page, 1, "Carl").place["name"] == "Ann"
    monkeypatch.setattr("server.person_registry.GIVEN_NAME_SECONDS", 0)
    game.run(61)
    assert live(game, page, 1, "Carl").place["name"] == "Carl"
    assert listed(game) == [("Ann", 2)] and "Rude" not in repr(game.store.rows)
