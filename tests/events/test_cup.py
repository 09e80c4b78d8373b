import csv
import io
import itertools
import statistics

from hypothesis import given
from hypothesis import strategies as st
from support.boomcar import Driver, cup
from support.events import Page, play_round

from netcode.protocol.plan import Entry
from netcode.protocol.ranking import rank
from server.testing.harness import Harness
from server.tournaments.cup import points_in

RELAY = ("relay", 1, 100)


@given(st.lists(st.integers(0, 9), min_size=2, max_size=60))
def test_a_group_gives_out_the_same_for_each_player_whatever_its_size_and_ties(scores):
    rows = rank((id_, "", score, score) for id_, score in enumerate(sorted(scores, reverse=True)))
    points = points_in((tuple(Entry(row.id, row.place) for row in rows),), ())
    assert abs(statistics.mean(points.values()) - 55) <= 0.5
    for ahead, behind in itertools.pairwise(rows):
        assert (points[ahead.id] == points[behind.id]) == (ahead.place == behind.place)
        assert points[ahead.id] >= points[behind.id]
    assert (points[0] == 100) == (rows[1].place == 2)


def test_everyone_plays_every_round_and_the_sums_decide(tmp_path):
    with cup(tmp_path, RELAY, RELAY, points="[10, 6, 5]") as game:
        host = Page.of_host(game)
        a, b, c, d = (Driver(game, name, "club") for name in "ABCD")
        play_round(game, host, a, b, c)
        assert host.table == [(1, "A", 10), (2, "B", 6), (3, "C", 5), (4, "D", 0)]
        play_round(game, host, c)
        assert host.table == [(1, "A", 16), (2, "C", 15), (3, "B", 12), (4, "D", 6)]
        assert host.event["moves"] == {"1": [6, 0], "3": [10, 1], "2": [6, -1], "4": [6, 0]}
        assert host.event["phase"] == "finished" and not d.closed
        host.ask("get-results")
        rows = list(csv.DictReader(io.StringIO(host.last("results")["csv"][1:])))
        assert [(int(r["Place"]), r["Name"], int(r["Points"])) for r in rows] == host.table
        assert [row["Round 2 (relay) points"] for row in rows] == ["6", "10", "6", "6"]


def test_a_late_guest_plays_from_the_next_round_and_a_bot_gives_way_then(tmp_path):
    with cup(tmp_path, *[("paint", 1, 100)] * 2, max_players=3) as game:
        host, _ = Page.of_host(game), Page(game, "Ann", "club")
        host.ask("fill-event", players=3)
        host.ask("game-start")
        late, program = Page(game, "Late", "club"), Driver(game, "Program", "club")
        assert late.place["entrant"] and not late.place["seat"] and not program.closed
        assert len(late.place["room"]["members"]) == 3
        assert Page(game, "One too many", "club").place["entrant"] is None
        host.ask("end-round")
        game.run(2)
        host.ask("game-rise")
        assert {each["name"] for each in late.place["room"]["members"]} == {
            "Ann",
            "Late",
            "Program",
        }
        assert late.place["seat"] and program.syncs("game-rise")


def test_a_team_scores_for_each_member(tmp_path):
    with cup(tmp_path, ("football", 1, 100)) as game:
        host = Page.of_host(game)
        host.ask("fill-event", players=6)
        host.ask("game-start")
        (heat,) = game.server.tournaments.find("club").heats.values()
        heat.match.world.team_scores[next(iter(heat.match.mode.teams))] = 2
        host.ask("end-round")
        game.run(2)
        assert [(place, points) for place, _, points in host.table] == [(1, 82)] * 3 + [(4, 28)] * 3


def test_the_ready_cup_is_played_to_its_end_in_groups_that_fit_the_games():
    with Harness() as game:
        host = Page.of_host(game)
        assert host.ask("create-event", plan=host.overview["cup"]) is None
        host.ask("fill-event", players=16)
        while host.event["phase"] != "finished":
            play_round(game, host)
        assert [len(groups) for groups in host.event["rounds"]] == [2, 6, 1, 2, 1, 2]
        assert len(host.table) == 16


def test_a_cup_goes_on_after_a_restart(tmp_path):
    with cup(tmp_path, RELAY, RELAY) as game:
        host, a, b = Page.of_host(game), Driver(game, "A", "club"), Driver(game, "B", "club")
        play_round(game, host, b, a)
        game.crash()
        host = Page.of_host(game)
        assert host.table == [(1, "B", 100), (2, "A", 10)]
        a, b = Driver(game, "A", "club"), Driver(game, "B", "club")
        play_round(game, host, a, b)
        assert host.table == [(1, "A", 110), (1, "B", 110)]


def test_a_guest_who_leaves_without_having_played_keeps_no_place(tmp_path):
    with cup(tmp_path, RELAY, RELAY, max_players=2) as game:
        host, _ = Page.of_host(game), Page(game, "Ann", "club")
        host.ask("game-start")
        Page(game, "Fickle", "club").ask("leave-room")
        assert Page(game, "Late", "club").place["entrant"]


def test_a_heat_goes_on_when_its_only_person_is_removed(tmp_path):
    with cup(tmp_path, ("race", 1, 100)) as game:
        host, _ = Page.of_host(game), Page(game, "Ann", "club")
        host.ask("fill-event", players=3)
        host.ask("game-start")
        host.ask("kick-entrant", id=1)
        game.run(3)
        assert host.event["phase"] == "playing"
