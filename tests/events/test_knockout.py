import contextlib
import csv
import io
import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.boomcar import Driver, admin_of, club, event_file
from support.events import Page, entrants, event_of, host_of
from support.games import ask, guest, room_of

from game.common.files import SettingsError
from game.components import Look
from netcode.protocol import commands
from netcode.protocol.commands import JoinRoom
from netcode.protocol.plan import Entry, Plan, RoundPlan
from server.person_registry import People
from server.refusal import RefusedError
from server.storage.store import Store
from server.testing.harness import Harness
from server.tournaments.bracket import count_groups, form_groups
from server.tournaments.export import results_csv
from server.tournaments.migration import read_event
from server.tournaments.saved import Entrant


@given(st.integers(1, 200), st.integers(1, 50), st.sets(st.integers(0, 199), max_size=190))
def test_groups_are_even_and_nobody_is_needlessly_alone(players, most, absent):
    groups = form_groups(range(players), count_groups(players, most), absent)
    sizes = list(map(len, groups))
    assert sorted(entry for group in groups for entry in group) == list(range(players))
    assert len(groups) <= most
    assert max(sizes) - min(sizes) <= 1
    assert min(sizes) >= min(2, players)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25))
def test_whatever_happens_an_event_ends_with_consistent_standings(tmp_path, seed):
    chance = random.Random(seed)
    rounds = [("relay", chance.randint(1, 5), 1) for _ in range(chance.randint(1, 4))]
    with club(tmp_path, *rounds, seed=seed) as game:
        event, admin, drivers = game.server.tournaments.find("club"), admin_of(game), []
        host = Page.of_host(game)

        def join(name):
            drivers.append(Driver(game))
            drivers[-1].ask("set-nickname", nickname=name)
            drivers[-1].ask("join-event", code="club")

        for number in range(chance.choice([1, 2, 3, 5, 13, 31, 60])):
            join(f"P{number}")
        for _ in range(2000):
            if event.phase == "finished":
                break
            driver, action = chance.choice(drivers), chance.random()
            if action < 0.08 and event.phase != "lobby":
                driver.leave()
                drivers.remove(driver)
                join(f"P{chance.randrange(60)}")
            elif action < 0.09 and len(event.roster) > 1:
                host.ask("kick-entrant", id=chance.choice(list(event.roster)).id, settle=0)
            elif action < 0.095:
                with contextlib.suppress(RefusedError):
                    event.redo()
            elif action < 0.6:
                driver.ask("game-end")
            command = "game-start" if event.phase == "lobby" else "game-rise"
            if admin.ask(command) == "ERR_NO_PLAYERS":
                event.finish()
            game.run(ticks=chance.randrange(8))
        view = event.view()

    assert view.phase == "finished"
    kept, standing = {each.id for each in view.entrants}, {r.id: r.place for r in view.standings}
    first_round = {entry.id for group in view.rounds[0] for entry in group}
    assert len(view.standings) == len(standing) and set(standing) == first_round & kept
    places = [row.place for row in view.standings]
    assert all(place == places.index(place) + 1 for place in places) and places == sorted(places)
    for played, following in zip(view.rounds, (*view.rounds[1:], ()), strict=True):
        went_on = {entry.id for group in following for entry in group}
        assert went_on <= {entry.id for group in played for entry in group if entry.rises}
        stayed = {entry.id for group in played for entry in group} - went_on
        assert all(standing[a] < standing[b] for a in went_on & kept for b in stayed & kept)
        for group in played:
            risen = [entry.place for entry in group if entry.rises]
            assert sum(place < max(risen) for place in risen) < max(1, math.ceil(len(group) / 2))


def test_a_group_can_be_larger_than_the_modes_seats_and_the_out_keep_watching(tmp_path):
    with club(tmp_path, ("paint", 1, 2), ("eraser", 1, 1)) as game:
        host, (ann,) = host_of(game), entrants(game, "Ann")
        ask(game, host, commands.FillEvent(8))
        ask(game, host, commands.GameStart())
        assert len(room_of(ann).members) == 8
        game.run_until(lambda: event_of(ann).phase == "results")
        assert ann.session.stage == "event"
        ask(game, host, commands.GameRise())
        game.run_until(lambda: ann.session.watching)
        (late,) = entrants(game, "Late")
        assert (late.session.place.entrant, room_of(late).mode) == (None, "eraser")
        game.run_until(lambda: event_of(late).standings)
        assert len(event_of(late).standings) == 8


def test_the_host_locks_renames_kicks_ends_and_redoes(tmp_path):
    with club(tmp_path, ("race", 1, 100), max_players=3) as game:
        host, (ann, bo) = host_of(game), entrants(game, "Ann", "Bo")
        assert ask(game, ann, commands.KickEntrant(2)) == "ERR_PERMISSION_DENY"
        assert ask(game, cy := guest(game, "ANN"), JoinRoom("club")) == "ERR_DUPLICATED_NICKNAME"
        ask(game, host, commands.FillEvent(60))
        ask(game, host, commands.LockEvent(True))
        assert ask(game, cy, JoinRoom("club", "Cy")) == "ERR_EVENT_LOCKED"
        ask(game, host, commands.LockEvent(False))
        assert ask(game, cy, JoinRoom("club", "Cy")) is None
        ask(game, host, commands.GameStart())
        ask(game, host, commands.RenameEntrant(1, "Anna"))
        ask(game, host, commands.KickEntrant(2))
        game.run(0.5)
        assert sorted(cy.world.columns(Look).label[cy.world.rows(Look)]) == ["", "Anna", "Cy"]
        assert ask(game, bo, JoinRoom("club")) == "ERR_KICKED"
        ask(game, host, commands.EndRound())
        game.run_until(lambda: event_of(ann).phase == "finished", seconds=2)
        ask(game, host, commands.RedoRound())
        assert (event_of(ann).standings, room_of(ann).phase) == ((), "playing")
        ask(game, host, commands.CloseEvent())
        game.run(0.2)
        assert event_of(ann) is None
        assert ask(game, ann, JoinRoom("club")) is None


def test_a_sleeping_phone_keeps_its_place_and_a_leaver_comes_back_if_the_host_agrees(tmp_path):
    with club(tmp_path, ("race", 1, 200)) as game:
        host, (ann, bo) = host_of(game), entrants(game, "Ann", "Bo")
        game.freeze(ann)
        ann.channel.drop()
        game.run(61)
        ask(game, host, commands.GameStart())
        (thief,) = entrants(game, "Ann")
        assert thief.session.place.entrant is None
        game.thaw(ann)
        game.run_until(lambda: ann.session.shown.playing and ann.session.shown.world.own)
        game.leave(bo)
        (bo,) = entrants(game, "bo")
        ask(game, host, commands.ReleaseEntrant(2))
        game.run_until(lambda: bo.session.shown.playing and bo.session.shown.world.own)
        assert bo.session.name == "Bo"


def test_results_open_in_a_spreadsheet_with_names_as_text(tmp_path):
    with club(tmp_path, ("relay", 1, 1)) as game:
        names = ["小明", "=1+1", "＠sum", 'a,"b"', "007", "Mar-1", "May"]
        drivers = [Driver(game, name, "club") for name in names]
        admin_of(game).ask("game-start")
        for driver in drivers:
            driver.ask("game-end")
        game.run(2)
        event = game.server.tournaments.find("club")
        text = results_csv(event.plan, event.roster, event.results)
    assert text.startswith("\ufeffPlace,Name,Round 1 (relay) group,")
    rows = list(csv.reader(io.StringIO(text)))[1:]
    assert [row[1] for row in rows] == ["小明", "'=1+1", "'＠sum", 'a,"b"', "'007", "'Mar-1", "May"]
    assert rows[1] == ["2", "'=1+1", "1", "2", "#2"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"race"', '"chess"', r"rounds\[0\].mode: choose from eraser, paint, race"),
        ("groups = 1", "groups = 0", r"rounds\[0\].groups:"),
        ("groups = 1", 'choices = { track = "moon" }', r"rounds\[0\].choices.track: choose from"),
        ("groups", "grups", "unknown key `grups`"),
        ('"club"', '"club night"', "code:"),
        ('"club"', '"arena"', "code:"),
        ("groups = 1", 'groups = "4"', r"rounds\[0\].groups: give a number without quotes"),
        ("name =", 'format = "league"\nname =', "format: choose from knockout, cup"),
        ("name =", "points = [3, 2]\nname =", 'points: .* add format = "cup"'),
        ("name =", 'format = " Cup"\npoints = [1, 2]\nname =', "points: begin with the winner's"),
    ],
)
def test_a_bad_event_file_names_its_field(tmp_path, old, new, message):
    path = event_file(tmp_path, ("race", 1, 60))
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(SettingsError, match=f"club.toml: .*{message}"):
        Harness(settings={"events": [str(path)]})


def test_an_event_stored_in_format_1_opens():
    stored = """{"plan": {"code": "c", "name": "C", "rounds": [{"mode": "race", "groups": 1,
        "seconds": 9.0, "rise_percent": 50.0, "choices": {}}], "max_players": 60, "starts_at": null,
        "version": 1}, "version": 1, "entrants": {"1": {"id": 1, "name": "Ann", "bot": false,
        "key": "k", "has_token": true}}, "last_id": 1, "rounds": [[[[1, 1, "5%", 5.5, true]]]],
        "locked": false, "over": true}"""
    saved = read_event("C", stored.encode(), People(Store()))
    assert saved.plan == Plan("c", "C", (RoundPlan("race", 1, 9),), format="knockout")
    assert (saved.entrants, saved.last_id) == ({1: Entrant(1, "Ann", "k", played=True)}, 1)
    assert saved.attempts[0].results[0].entries == (Entry(1, 1, "5%", 5.5, True),)
    assert saved.finished


def test_a_winner_who_leaves_still_wins_and_a_lock_lets_leavers_back(tmp_path):
    with club(tmp_path, ("relay", 1, 100), ("relay", 1, 100)) as game:
        drivers = [Driver(game, name, "club") for name in "ABCD"]
        event, admin = game.server.tournaments.find("club"), admin_of(game)
        admin.ask("game-start")
        event.saved.locked = True
        for driver in drivers:
            driver.leave()
        game.run(3)
        drivers = [Driver(game, name, "club") for name in "ABCD"]
        for driver in drivers:
            driver.ask("game-end")
        game.run_until(lambda: admin.syncs("game-ranking"))
        for driver in drivers:
            driver.leave()
        assert admin.ask("game-rise") == "ERR_NO_PLAYERS"
        first, second = (Driver(game, name, "club") for name in "AB")
        admin.ask("game-rise")
        first.ask("game-end")
        first.leave()
        second.ask("game-end")
        game.run(2)
        assert [row.name for row in event.view().standings] == list("ABCD")
