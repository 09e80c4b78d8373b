import pytest
from support.games import ask, guest, place, room_of, shoot, where

from game.components import Look, State, Status
from game.modes.eraser.shoving import Dasher, Shoved
from netcode.protocol import commands
from netcode.transport.conditioner import Conditions
from server.testing.harness import Harness

CALM = {"eraser": {"round_bullets": 0, "bullets": 0, "protection_seconds": 0}}


@pytest.fixture
def game():
    with Harness(settings=CALM) as game:
        yield game


def duel(game, bots=0, lag=0):
    ann, bo = game.connect("Ann", Conditions(lag=lag), joins=False), guest(game, "Bo")
    ask(game, bo, commands.CreateRoom("eraser"))
    ann.session.command(commands.JoinRoom(room_of(bo).code))
    game.run_until(lambda: room_of(ann))
    for command in commands.SetRoom(choices={"shoving": "on"}), *[commands.AddBot()] * bots:
        ask(game, bo, command)
    ask(game, bo, commands.StartRound())
    game.run(2)
    place(ann, 100, 100), place(bo, 200, 100)
    game.run(1)
    return ann, bo


def dash(game, client):
    client.steer(0.2, 0, 1)
    game.run(0.1)
    client.steer(0, 0)
    game.run(1)


def test_the_arena_has_no_dash(game):
    ann = game.join("Ann")
    assert ann.session.shown.controls.buttons == () and not game.world.has(ann.entity, Dasher)


@pytest.mark.parametrize(("size", "flight"), [(10, 195), (30, 95)])
def test_a_dash_shoves_and_a_larger_ball_less(game, size, flight):
    ann, bo = duel(game)
    bo.get(Look).size = size
    dash(game, ann)
    assert where(bo).real - 200 == pytest.approx(flight, abs=12)


def test_the_own_dash_is_predicted_and_has_a_cooldown(game):
    ann, _ = duel(game, lag=150)
    place(ann, 100, 400)
    game.run(1)
    wrong = ann.mispredictions
    dash(game, ann)
    assert (where(ann).real, ann.mispredictions) == (pytest.approx(250, abs=3), wrong)
    dash(game, ann)
    assert where(ann).real < 265


def test_the_screen_says_who_pushed_whom_into_a_bullet(game):
    ann, bo = duel(game)
    shoot(ann.room.match, 350 + 100j)
    dash(game, ann)
    assert bo.get(Status).state == State.DEAD
    assert ann.session.shown.hud.announcement.blanks == {"pusher": "Ann", "victim": "Bo"}


def test_bots_shove(game):
    ann, _ = duel(game, bots=8)
    game.run_until(lambda: len(ann.room.match.world.rows(Shoved)) > 3, seconds=30)
