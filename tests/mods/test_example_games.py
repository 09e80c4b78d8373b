"""The games that are built on levels and turns, each played to a result with no note."""

import pytest
from support.programs import ROOT

from game.api import Vector
from game.components import Animation, Bot, Frozen, Gravity, Look, Picture, Player, Position, Score
from game.engine.mods.problems import ModProblems
from server.testing import Sandbox


@pytest.fixture
def play():
    games = []

    def play(name, *players, lag=0):
        games.append(game := Sandbox([ROOT / "examples" / "mods" / name], mode=name, endless=False))
        clients = {player: game.join(player, lag=lag) for player in players}
        game.start()
        game.run(0.5)
        return game, clients

    with ModProblems() as problems:
        yield play
    games[0].close()
    assert problems.take() == []


def results(game, seconds=10):
    game.run_until(lambda: game.results, seconds)
    return {row.name: (row.place, row.score) for row in game.results}


def test_the_platformers_flag_can_be_reached_and_a_latecomer_hears_the_music(play):
    game, clients = play("platformer", "Ann", lag=150)
    ann = clients["Ann"]
    assert game.join("Late").music == ann.music == "tune.ogg"
    ann.steer(1, 0, buttons=1)
    game.run(ticks=6)
    assert ann.world.get(ann.world.own, Animation).first == 3 != ann.get(Animation).first

    for slime in game.world.entities(game.world.rows(Picture, Gravity)):
        if not game.world.has(slime, Player):
            game.world.despawn(slime)

    def is_at_the_flag():
        """She runs to the right, and jumps at walls, spikes and pits."""
        x, y = ann.get(Position).x, ann.get(Position).y
        ahead, below = map(game.world.level.tile_at, [Vector(x + 70, y), Vector(x + 30, y + 40)])
        ann.steer(1, 0, buttons=int(ahead.letter in "gd^" or below.letter == "."))
        return x > 2850 and not ann.alive

    game.run_until(is_at_the_flag, 90)
    assert ann.get(Score).points >= 10 and game.world.has(ann.entity, Gravity)


def test_four_in_a_row_is_won_by_a_line_and_takes_no_tap_out_of_turn(play):
    game, clients = play("four_in_a_row", "Ann", "Bo")
    first = clients.pop(winner := clients["Ann"].whose_turn)
    [(loser, second)] = clients.items()
    second.tap(40, 40), first.tap(-40, 40)
    for client, x in [(first, 120), (second, 200)] * 4:
        game.run(0.3)
        client.tap(x, 40)
    game.run(0.3)
    assert [len(game.world.level.find(letter)) for letter in "ox"] == [4, 3]
    assert results(game) == {winner: (1, 1), loser: (2, 0)}


def test_four_in_a_row_is_lost_by_leaving(play):
    game, clients = play("four_in_a_row", "Ann", "Bo")
    game.leave(clients.pop(clients["Ann"].whose_turn))
    assert results(game)[next(iter(clients))] == (1, 1)


def test_the_impostor_alone_lacks_the_word_and_is_voted_out(play):
    game, clients = play("impostor", "Ann", "Bo", "Cy", "Di")
    for _ in range(3):
        roles = {name: next(iter(client.hud.values())) for name, client in clients.items()}
        [impostor] = [name for name, role in roles.items() if "impostor" in role]
        for _ in clients:
            clients[clients["Ann"].whose_turn].answer("round")
            game.run(0.3)
        for client in clients.values():
            client.answer(client.choices.index(impostor))
        game.run(0.3)
        wrong = [word not in roles.values() for word in clients[impostor].choices].index(True)
        clients[impostor].answer(wrong)
        game.run(4.5)
    assert sum(score for _, score in results(game).values()) == 9


@pytest.mark.slow
def test_the_impostor_goes_on_whoever_leaves_or_says_nothing(play):
    game, clients = play("impostor", "Ann", "Bo", "Cy")
    game.leave(clients["Bo"])
    assert len(results(game, 100)) == 3


@pytest.mark.slow
def test_waves_are_fought_with_a_named_bot_and_the_best_is_remembered(play):
    game, clients = play("waves", "Ann")
    ann, here = clients["Ann"], game.world
    [bot] = here.entities(here.rows(Bot))
    assert here.get(bot, Look).label == "[bot] Sir Stay"
    game.run(2)
    ghost = next(
        e for e in here.entities(here.rows(Picture)) if here.get(e, Picture).name == "ghost"
    )
    ann.tap(*here.get(ghost, Position))
    game.run(0.1)
    assert here.entities(here.rows(Frozen)) == [ghost]
    game.run_until(lambda: ann.hud["Best"] == 1, 45)
    assert here.get(bot, Score).points > 0
    assert len(results(game, 400)) == 2
