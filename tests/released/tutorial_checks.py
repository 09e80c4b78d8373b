"""The tutorial's mods that came without tests. This is run in a copy of their folder."""

from pathlib import Path

import pytest

from game.components import Bullet, Look, Position, State, Status, Velocity
from server import settings
from server.testing import Sandbox

CALM = {"eraser": {"bullets": 0}}


def test_bullets_fall():
    with Sandbox(["gravity.py"], settings=CALM) as game:
        bullet = game.world.spawn(Position(), Velocity(), Bullet())
        game.run(seconds=1)
        assert game.world.get(bullet, Velocity).y == pytest.approx(30)


def test_the_settings_file_plants_berries_and_a_death_leaves_one():
    host = settings.read_file(Path("host.toml"))
    with Sandbox(host["mods"], settings=host | CALM) as game:
        ann = game.join()
        ann.get(Status).state = State.DEAD
        game.run(ticks=1)
        here = game.world
        berries = [e for e in here.entities(here.rows(Look)) if not here.has(e, Status)]
        assert len(berries) >= 600
        assert ann.get(Position) in [here.get(berry, Position) for berry in berries]


def test_the_oval_can_be_raced():
    with Sandbox(["oval.py"], mode="race", endless=False, choices={"track": "oval"}) as game:
        ann = game.join()
        game.start()
        assert (ann.world.backdrop.width, ann.world.backdrop.height) == (2500, 1900)
