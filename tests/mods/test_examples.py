"""Each example does what it says, seen through the kit that a modder gets."""

import importlib
import math
from pathlib import Path

import pytest

from game.components import Bot, Bullet, Look, Player, Position, Shape, Velocity
from server.testing import Sandbox

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "mods"
CALM = {"eraser": {"bullets": 0, "protection_seconds": 0}}

DESIGNED_WIND = """\
import esper
from game.components import Bullet, Position

class Wind(esper.Processor):
    def process(self, dt: float) -> None:
        for _, (position, _bullet) in esper.get_components(Position, Bullet):
            position.x += 40 * dt

def setup(mod):
    mod.add_system(Wind, mode="eraser")   # default: on the server, after movement, before collision
"""


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    return importlib.import_module


def place(client, x, y):
    client.get(Position).x, client.get(Position).y = x, y


def shoot(game, x, y, vx=0.0, vy=0.0):
    return game.world.spawn(Position(x, y), Velocity(vx, vy), Look(Shape.SPARK, 5), Bullet())


def seen(client, *kinds):
    """The components of those entities on a client's screen that have all of these."""
    here = client.world
    return [[here.get(each, kind) for kind in kinds] for each in here.entities(here.rows(*kinds))]


@pytest.mark.parametrize("source", ["example", "design"])
def test_wind_blows_bullets_on_a_client_without_mods(source, tmp_path):
    path = EXAMPLES / "wind.py"
    if source == "design":
        path = tmp_path / "wind.py"
        path.write_text(DESIGNED_WIND)
    with Sandbox([path], settings=CALM) as game:
        ann = game.join()
        place(ann, 1000, 1000)
        bullet = shoot(game, 1000, 900)
        game.run(seconds=1)
        assert game.world.get(bullet, Position).x == pytest.approx(1040)
        assert ann.get(Position).x == 1000
        [(shown, _)] = seen(ann, Position, Bullet)
        assert shown.x == pytest.approx(1040, abs=4)


class TestShields:
    @pytest.fixture
    def shields(self, example):
        return example("shields")

    @pytest.fixture
    def game(self, shields):
        with Sandbox([shields], settings=CALM | {"shields": {"pickups": 1}}) as game:
            yield game

    @pytest.fixture
    def bring_pickup(self, game, shields):
        def bring(x, y):
            [pickup] = game.world.entities(game.world.rows(shields.Pickup))
            game.world.add(pickup, Position(x, y))
            game.run(seconds=0.25)

        return bring

    def test_a_client_without_mods_sees_a_pickup_and_its_charge(self, game, bring_pickup):
        ann = game.join()
        place(ann, 1000, 1000)
        bring_pickup(1100, 1000)
        assert [look.shape for [look] in seen(ann, Look)].count(Shape.DIAMOND) == 1
        assert ann.hud == {}
        bring_pickup(1000, 1000)
        assert ann.hud == {"shields.charges": 1}

    def test_a_charge_stops_one_bullet(self, game, bring_pickup):
        ann = game.join()
        place(ann, 1000, 1000)
        bring_pickup(1000, 1000)
        first = shoot(game, 1000, 1000)
        game.run(seconds=0.25)
        assert ann.alive
        assert not game.world.has(first, Bullet)
        assert ann.hud == {}
        shoot(game, 1000, 1000)
        game.run(ticks=1)
        assert not ann.alive

    def test_charges_are_capped(self, game, bring_pickup):
        ann = game.join()
        place(ann, 1000, 1000)
        for _ in range(4):
            bring_pickup(1000, 1000)
        assert ann.hud == {"shields.charges": 3}

    def test_two_players_share_no_pickup(self, game, shields, bring_pickup):
        for client in game.join("Ann"), game.join("Bob"):
            place(client, 1000, 1000)
        bring_pickup(1000, 1000)
        assert len(game.world.rows(shields.Shield)) == 1

    def test_a_client_with_the_mod_draws_the_shields_of_others(self, game, shields):
        ann, bob = game.join("Ann"), game.join("Bob", mods=[shields])
        place(ann, 1000, 1000)
        place(bob, 1100, 1000)
        game.world.add(ann.entity, shields.Shield(2))
        game.run(seconds=0.5)
        assert [(s.charges, look.label) for s, look in seen(bob, shields.Shield, Look)] == [
            (2, "Ann")
        ]
        assert [round(ring.x) for ring in bob.world.canvas.rings] == [1000, 1000]
        assert ann.world.canvas.rings == []


class TestHoming:
    def test_a_near_bullet_turns_to_the_nearest_player_at_its_own_speed(self):
        with Sandbox([EXAMPLES / "homing.py"], settings=CALM) as game:
            ann, bob = game.join("Ann"), game.join("Bob")
            place(ann, 1000, 860)
            place(bob, 1000, 1100)
            near, far = shoot(game, 1000, 1000, vx=60), shoot(game, 2000, 2000, vx=60)
            game.run(seconds=0.5)
            velocity = game.world.get(near, Velocity)
            assert math.atan2(velocity.y, velocity.x) == pytest.approx(0.9 * 0.5)
            assert math.hypot(velocity.x, velocity.y) == pytest.approx(60)
            assert game.world.get(far, Velocity) == Velocity(60, 0)
            assert [look.colour for look, _ in seen(ann, Look, Bullet)] == [0xFF3D8B]

    def test_the_protected_are_not_hunted(self):
        with Sandbox([EXAMPLES / "homing.py"], settings={"eraser": {"bullets": 0}}) as game:
            place(game.join(), 1000, 1100)
            bullet = shoot(game, 1000, 1000, vx=60)
            game.run(seconds=0.2)
            assert game.world.get(bullet, Velocity) == Velocity(60, 0)


class TestIce:
    ICE = EXAMPLES / "ice.py"

    def test_a_player_starts_slowly_and_glides_on(self):
        with Sandbox([self.ICE], settings=CALM) as game:
            ann = game.join()
            place(ann, 1000, 1000)
            ann.steer(1, 0)
            game.run(seconds=0.5)
            assert 100 < ann.get(Velocity).x < 200
            ann.steer(0, 0)
            game.run(seconds=0.5)
            assert 50 < ann.get(Velocity).x < 120
            assert ann.world.backdrop.colour == 0x16384F

    def test_a_client_predicts_it_with_or_without_the_mod_and_with_the_hosts_grip(self):
        with Sandbox([self.ICE], settings=CALM | {"ice": {"grip": 3}}) as game:
            ann, bob = game.join("Ann", mods=[self.ICE], lag=100), game.join("Bob", lag=100)
            start = ann.get(Position).x
            for stick in (1, 0), (0, 1), (1, -1), (0, 0):
                ann.steer(*stick)
                bob.steer(*stick)
                game.run(seconds=0.4)
            assert ann.get(Position).x > start + 100
            for each in ann, bob:
                assert 0 < each.world.get(each.world.own, Velocity).x < each.get(Velocity).x - 10
                assert each.mispredictions == 0


def test_radar_marks_near_bullets_on_a_server_without_mods():
    with Sandbox(settings=CALM) as game:
        ann, bob = game.join("Ann", mods=[EXAMPLES / "radar.py"]), game.join("Bob")
        place(ann, 1000, 1000)
        for distance in 60, 150, 250:
            shoot(game, 1000 + distance, 1000)
        game.run(seconds=0.5)
        assert len(seen(ann, Bullet)) == 3
        marks = {caption.text: caption.colour for caption in ann.world.canvas.texts}
        assert marks == {"60": 0xFF4D5E, "150": 0x52FF9A}
        assert bob.world.canvas.rings == []


class TestTag:
    @pytest.fixture
    def tag(self, example):
        return example("tag")

    def test_it_is_in_both_languages(self, tag):
        assert tag.EN.keys() == tag.ZH.keys()

    def test_a_touch_passes_it_on_and_the_free_rank_first(self, tag):
        with Sandbox([tag], mode="tag") as game:
            ann, bob = game.join("Ann"), game.join("Bob")
            place(ann, 100, 100)
            place(bob, 300, 100)
            game.run(seconds=2.55)
            assert bob.hud == {"tag.it": "Ann"}
            assert bob.hud.keys() <= tag.EN.keys()
            assert [(row.name, row.score) for row in bob.ranking] == [("Bob", 2), ("Ann", 0)]
            ann.steer(1, 0)
            game.run_until(lambda: game.world.has(bob.entity, tag.It), seconds=1)
            ann.steer(0, 0)
            place(ann, 300, 100)
            game.run(seconds=1)  # no tagging back during the head start
            shapes = {look.label: look.shape for look, _ in seen(ann, Look, Player)}
            assert shapes == {"Ann": Shape.BALL, "Bob": Shape.TRIANGLE}

    def test_someone_else_is_it_when_it_leaves(self, tag):
        with Sandbox([tag], mode="tag") as game:
            ann, bob = game.join("Ann"), game.join("Bob")
            assert not game.world.has(bob.entity, tag.It)
            game.leave(ann)
            game.run_until(lambda: bob.hud.get("tag.it") == "Bob", seconds=1)

    def test_a_bot_catches_a_player_who_stands_still(self, tag):
        with Sandbox([tag], mode="tag", bots=1) as game:
            game.run(ticks=1)
            ann = game.join("Ann")
            assert len(game.world.rows(tag.It, Bot)) == 1
            game.run_until(lambda: game.world.has(ann.entity, tag.It), seconds=7)

    def test_a_bot_flees(self, tag):
        with Sandbox([tag], mode="tag", bots=1) as game:
            ann = game.join("Ann")
            [bot] = game.world.entities(game.world.rows(Bot))
            game.world.remove(bot, tag.It)
            game.world.add(ann.entity, tag.It())
            place(ann, 600, 450)
            game.world.add(bot, Position(660, 450))
            game.run(seconds=0.5)
            assert game.world.get(bot, Position).x > 750

    def test_a_new_round_starts_from_nothing(self, tag, monkeypatch):
        monkeypatch.setattr(tag, "ROUND_SECONDS", 1)
        with Sandbox([tag], mode="tag") as game:
            _, bob = game.join("Ann"), game.join("Bob")
            life, score = bob.entity, bob.get(tag.Freedom)
            game.run_until(lambda: bob.entity != life, seconds=1)
            assert bob.get(tag.Freedom).seconds == 0 < score.seconds


def test_all_the_examples_run_together():
    with Sandbox([EXAMPLES], bots=4) as game:
        ann = game.join(mods=[EXAMPLES])
        ann.steer(1, 1)
        game.run(seconds=1)
        assert ann.world.get(ann.world.own, Velocity).x > ann.get(Velocity).x > 0
        assert ann.mispredictions == 0
        assert ann.world.canvas.lines


def test_the_kit_uses_the_very_module_that_it_is_given():
    shields = importlib.import_module("examples.mods.shields")
    with Sandbox([shields], settings=CALM) as game:
        assert len(game.world.rows(shields.Pickup)) == 60
