import cmath
import itertools

import pytest
from support.games import ask, party, place, room_of, where

from game.components import Heading, Look, Position, Score, Team
from game.modes.football import pitch
from game.modes.football.ball import Ball
from game.modes.football.pitch import BLUE, RED
from game.modes.football.running import Footballer
from netcode.protocol import commands
from netcode.protocol.plan import Plan, RoundPlan
from server.testing.harness import Harness


@pytest.fixture
def game(tmp_path):
    """Two people on each side, and bots that stand still."""
    (still := tmp_path / "still.py").write_text("def setup(mod): mod.remove_system('TeamPlay')")
    with Harness([still], mode="football", endless=False) as game:
        game.people = [game.join(name, lag=60) for name in ("Ann", "Bo", "Cy", "Di")]
        game.start()
        game.run(3.2)
        for n, player in enumerate(game.world.entities(game.world.rows(Footballer))):
            game.world.add(player, Position(30, 200 + 60 * n))
        yield game


def ball(game):
    return game.world.entities(game.world.rows(Ball))[0]


def hand_ball_to(game, client, x, y, angle):
    place(client, x, y)
    client.get(Heading).angle = angle
    game.world.add(ball(game), Position(x + 25, y))
    game.run(0.8)
    assert client.get(Footballer).has_ball


def press(game, client):
    client.steer(0, 0, buttons=1)
    game.run(0.15)
    client.steer(0, 0)


@pytest.mark.slow
def test_a_rough_shot_scores_and_play_starts_again_from_the_centre(game):
    ann = game.people[0]
    assert ann.get(Team).name == RED
    hand_ball_to(game, ann, 320, 300, -cmath.pi / 2 + 0.7)
    press(game, ann)
    game.run(1)
    assert game.world.team_scores == {RED: 1, BLUE: 0} and ann.get(Score).points == 1
    assert "football.goal" in ann.hud and "cheer" in ann.sounds
    game.run(1.8)
    assert game.world.get(ball(game), Position) == Position(320, 500)
    assert where(ann).imag > 500 and "football.goal" not in ann.hud


@pytest.mark.slow
def test_a_kick_roughly_at_a_team_mate_is_a_pass(game):
    ann, _, cy, _ = game.people
    place(cy, 560, 600)
    hand_ball_to(game, ann, 200, 600, 0.45)
    press(game, ann)
    game.run(1.5)
    assert cy.get(Footballer).has_ball and not ann.get(Footballer).has_ball


@pytest.mark.slow
def test_a_lunge_takes_the_ball_from_a_rival(game):
    ann, bo, *_ = game.people
    place(bo, 450, 600)
    bo.get(Heading).angle = cmath.pi
    hand_ball_to(game, ann, 320, 600, 0)
    press(game, bo)
    game.run(0.4)
    assert bo.get(Footballer).has_ball


@pytest.mark.slow
def test_the_ball_cannot_be_walked_into_ones_own_goal(game):
    ann = game.people[0]
    hand_ball_to(game, ann, 320, 850, 0)
    ann.steer(0, 1)
    game.run(2)
    assert where(ann).imag > pitch.HEIGHT - pitch.NET and game.world.team_scores[BLUE] == 0
    on_the_line = pytest.approx(pitch.HEIGHT - pitch.NET, abs=1)
    assert game.world.get(ball(game), Position).y == on_the_line, "a rival can still reach it"


@pytest.mark.slow
def test_running_lunging_and_the_walls_are_predicted(game):
    ann = game.people[0]
    place(ann, 500, 250)
    game.run(0.5)
    before = ann.mispredictions
    ann.steer(1, -1, buttons=1)
    game.run(ticks=5)
    assert ann.world.get(ann.world.own, Position).x > where(ann).real
    game.run(2)
    assert where(ann).imag < 130 and ann.mispredictions == before


@pytest.mark.slow
def test_a_win_is_the_teams_and_a_bot_takes_a_leavers_place(game):
    ann, bo, cy, di = game.people
    game.leave(di)
    game.run(0.5)
    assert sorted(seat.team for seat in game.match.seats.values()) == [BLUE] * 3 + [RED] * 3
    game.world.team_scores.update({RED: 4, BLUE: 3})
    bo.get(Score).points = 3
    game.world.end_round()
    game.run(2)
    assert {row.name: row.place for row in game.results if "bot" not in row.name} == {
        "Ann": 1,
        "Cy": 1,
        "Bo": 4,
        "Di": 7,
    }
    assert [(team.name, team.score) for team in room_of(cy).teams] == [(RED, 4), (BLUE, 3)]
    assert len(room_of(ann).members) == 3


def test_bots_do_not_wait_for_people_who_stand_about():
    with Harness(mode="football", endless=False) as game:
        game.join(), game.join("Bo")
        game.start()
        game.run_until(lambda: game.world.get(ball(game), Ball).carrier, 8)


@pytest.mark.slow
def test_bots_pass_and_score():
    with Harness(mode="football", endless=False) as game:
        game.start()
        carriers = [0]
        while game.world.round_time < 120:
            game.run(ticks=4)
            if (now := game.world.get(ball(game), Ball).carrier) not in (0, carriers[-1]):
                carriers.append(now)
        teams = [game.world.get(each, Team).name for each in carriers[1:]]
        assert sum(a == b for a, b in itertools.pairwise(teams)) > 15
        assert game.world.columns(Score).points.sum() >= 2


def test_people_choose_their_team_and_bots_even_it_out():
    with Harness(settings={"football": {"seats": 8}}) as game:
        people = party(game, "football", "Ann", "Bo", "Cy", "Di", "Ed")
        refusals = [ask(game, each, commands.SetTeam(BLUE)) for each in people[1:] + people[:1]]
        assert refusals == [None, None, None, None, "ERR_TEAM_FULL"]
        game.run(0.5)
        assert [team.members for team in room_of(people[0]).teams] == [(1,), (2, 3, 4, 5)]
        ask(game, people[0], commands.StartRound())
        game.run(0.6)
        assert [len(team.members) for team in people[0].session.shown.board.teams] == [4, 4]
        assert people[1].get(Look).colour == pitch.COLOURS[BLUE]
        assert ask(game, people[1], commands.SetTeam(RED)) == "ERR_GAME_HAS_STARTED"


def test_in_the_arena_a_bot_gives_way_to_each_newcomer():
    with Harness(mode="football") as game:
        people = [game.join() for _ in range(3)]
        assert len(game.match.seats) == 6
        assert [each.get(Team).name for each in people] == [RED, BLUE, RED]


@pytest.mark.parametrize("winner", [RED, BLUE])
def test_in_an_event_the_winning_team_goes_through_whole_and_wins_together(winner):
    with Harness() as game:
        [host] = party(game, "paint", "Host")
        plan = Plan("CUP", "Cup", (RoundPlan("football"), RoundPlan("football")))
        for command in commands.SetAdmin(game.password), commands.CreateEvent(plan):
            assert ask(game, host, command) is None
        for command in commands.FillEvent(9, code="CUP"), commands.GameStart(code="CUP"):
            assert ask(game, host, command) is None
        event = game.server.tournaments.get("CUP")
        for command in commands.GameRise(code="CUP"), commands.ListEvents():
            world = event.heats[0].match.world
            world.team_scores[winner] = 2
            world.end_round()
            game.run(2)
            ask(game, host, command)
        first, final = (played[0] for played in event.view().rounds)
        assert [e.rises for e in first] == [e.score == 2 for e in first]
        assert len(final) == (5 if winner == RED else 4) and event.view().by_teams
