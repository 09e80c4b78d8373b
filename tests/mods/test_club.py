"""The club's guide runs as printed."""

import pytest
from support.club import follow
from support.programs import run_tests_in

from game.components import Bar, Picture, Position, Velocity
from game.engine.mods.problems import ModProblems
from server.testing import Sandbox


@pytest.mark.slow
def test_each_step_gives_a_game_that_plays(tmp_path):
    with ModProblems() as problems:
        for mod, _ in follow(tmp_path):
            with Sandbox([mod], mode=mod.stem, bots=2) as game:
                game.run(1.1)
        halfway = "build never", "teams are ranked", "dash never"
        for note, expected in zip(problems.take(), halfway, strict=True):
            assert expected in note

    with Sandbox([tmp_path / "coins.py"], mode="coins", bots=3) as game:
        game.run_until(lambda: any(game.world.team_scores.values()))
        ann, [monster] = game.join(), game.world.entities(game.world.rows(Picture))
        game.world.add(ann.entity, game.world.get(monster, Position))
        game.run_until(lambda: not ann.alive)
        game.run_until(lambda: ann.alive, 2.1)
    with Sandbox([mod], mode="hill") as game:
        ann = game.join(lag=100)
        game.world.add(ann.entity, Position(100, 100))
        ann.steer(1, 0, buttons=1)
        game.run(0.25)
        assert ann.get(Velocity).x > 600 and ann.get(Bar).share < 0.2

    assert run_tests_in(tmp_path) == 2
