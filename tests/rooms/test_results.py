import pytest
from support.driving import drive, race
from support.games import ask, guest, party, room_of

from game.modes.race.laps import Progress
from netcode.protocol import commands
from netcode.protocol.ranking import finer_scores, rank
from server.testing.harness import Harness


def test_a_bot_plays_the_round_out_and_a_newcomer_gets_no_id_of_the_results():
    with Harness() as game:
        ann, bo = party(game, "paint", "Ann", "Bo")
        ask(game, ann, commands.AddBot())
        ask(game, ann, commands.StartRound())
        code, match = room_of(ann).code, ann.room.match
        assert ask(game, guest(game, "Cy"), commands.JoinRoom(code)) is None
        assert ask(game, di := guest(game, "Di"), commands.JoinRoom(code)) == "ERR_ROOM_FULL"
        assert [seat.name for seat in match.seats.values()] == ["Ann", "Bo", "[bot] Bolt"]
        ask(game, ann, commands.StopRound(results=True))
        game.run(2)
        assert [each.name for each in room_of(ann).members] == ["Ann", "Bo", "Cy"]
        ask(game, bo, commands.LeaveRoom())
        assert ask(game, di, commands.JoinRoom(f"http://host/?room={code}&key=x")) is None
        assert len(room_of(di).results) == 3
        assert di.session.player_id not in {row.id for row in room_of(di).results}


@pytest.mark.parametrize(
    ("scores", "shown", "finer"),
    [
        ([12.6, 12.25, 3.0], "{}", ["12.6", "12.2", None]),
        ([57.04, 57.01], "{}%", ["57.04%", "57.01%"]),
        ([7.5, 7.5], "{}", ["7+", "7"]),
        ([9.0, 8.9], "{}", [None, None]),
    ],
)
def test_scores_that_read_the_same_are_shown_finely_enough(scores, shown, finer):
    rows = rank((n, "", shown.format(int(score)), n) for n, score in enumerate(scores))
    found = finer_scores(rows, dict(enumerate(scores)))
    assert [found.get(n) for n in range(len(scores))] == finer


def test_a_round_that_its_owner_ends_is_no_win():
    with Harness() as game:
        ann, _ = party(game, "race", "Ann", "Bo")
        for command in commands.StartRound(), commands.StopRound(results=True):
            ask(game, ann, command)
            game.run(2)
        room = room_of(ann)
        assert ([row.place for row in room.results], room.finer) == ([1, 2], {})
        assert not any(each.wins for each in room.members)


COUNTING_MOD = """
import esper
from game.api import world
from game.components import Score

class Counting(esper.Processor):
    def process(self, dt):
        for player, score in esper.get_component(Score):
            score.points += 1
            world().set_hud("count", score.points, player)

def setup(mod):
    mod.add_mode("counting", round_seconds=1)
    mod.add_system(Counting, mode="counting")
"""


def test_the_last_score_on_the_screen_is_the_one_that_counts(tmp_path):
    (mod := tmp_path / "counting.py").write_text(COUNTING_MOD)
    with Harness([mod], mode="counting", endless=False) as game:
        ann = game.join("Ann")
        game.start()
        game.run_until(lambda: game.results)
        assert ann.hud["count"] == game.results[0].score


def test_a_car_that_runs_out_of_time_stops_and_is_not_told_that_it_finished():
    settings = {"race": {"countdown_seconds": 0, "laps": 1}}
    with Harness(settings=settings) as game:
        (ann,) = race(game, "Ann")
        drive(game, [ann], 60, until=lambda: ann.get(Progress).score > 96)
        ask(game, ann, commands.StopRound(results=True))
        drive(game, [ann], 0.6)
        shown = ann.session.shown.camera
        drive(game, [ann], 0.7)
        assert ann.session.shown.camera == pytest.approx(shown, abs=1)
        assert "hud.finished" not in ann.hud and game.records_of(ann.room) == ()
        game.run(1)
        assert room_of(ann).results[0].score.endswith("%")
