"""Vectors, resources, lasting components, plain systems, and a beginner's verbs."""

import math

import pytest

from game.api import Vector
from game.components import Look, Position, Score, Shape, Velocity
from game.engine.mods.problems import ModProblems
from server.testing import Sandbox
from server.testing.harness import Harness

GAME = """
    def start(_): world().backdrop = Backdrop(2000, 2000, camera="whole"); {start}
    def life(spawn): world().add(spawn.entity, Position(300, 300), Velocity(), Speed(200), {life})
    {top}
    def setup(mod):
        mod.add_mode("g", controls=Controls(buttons=("Go", "Stop")))
        mod.on(RoundStart, start)
        mod.on(Spawn, life)
        add_physics(mod)
        {setup}
"""


@pytest.fixture
def play(write):
    """Starts a round for Ann, and fails if the mod gets a note."""
    with ModProblems() as problems:
        games = []

        def play(start="", life="", top="", setup="", lag=0):
            mod = write("g.py", GAME.format(start=start, life=life, top=top, setup=setup))
            games.append(game := Sandbox([mod], mode="g", endless=False))
            ann = game.join("Ann", lag=lag)
            game.start()
            return game, ann

        yield play
        for game in games:
            game.close()
        assert problems.take() == []


def test_vectors():
    way = Vector(3, 4)
    assert (way.length, way.direction, -way / 2) == (5, Vector(0.6, 0.8), Vector(-1.5, -2))
    assert (way.dot(Vector(1, 0)), way.distance_to(Vector(3, 0))) == (3, 4)
    assert tuple(way.rotated(math.pi / 2)) == pytest.approx((-4, 3))
    assert Vector(1, 0).angle_to(Vector(0, 2)) == Vector(0, 1).angle == math.pi / 2
    assert (way.limited(2.5), way.limited(9)) == (Vector(1.5, 2), way)
    assert Vector().direction == Vector()
    with pytest.raises(AttributeError, match="cannot be changed"):
        way.x = 1


def test_a_position_changes_in_place_and_a_vector_of_it_does_not(play):
    _, ann = play()
    position = ann.get(Position)
    before = Vector(*position)
    position += 2 * Velocity(1, 2)
    assert (before, ann.get(Position)) == (Vector(300, 300), Position(302, 304))


def test_each_room_and_each_round_has_its_own_resource(write):
    text = """
        class Taps(Resource):
            places: list = []
        def tapped(tap):
            world().resource(Taps).places.append(tap.x)
            world().set_hud("taps", len(world().resource(Taps).places))
        def setup(mod):
            mod.add_mode("g", controls=Controls(taps=True))
            mod.on(Tap, tapped)
    """
    mod = write("g.py", text)
    with Sandbox([mod], mode="g") as one, Sandbox([mod], mode="g") as other:
        ann, bo = one.join(), other.join()
        for game, player in (one, ann), (one, ann), (other, bo):
            player.tap(1, 1), game.run(0.3)
        assert (ann.hud, bo.hud) == ({"taps": 2}, {"taps": 1})
        one.world.end_round(), one.run(0.1), ann.tap(1, 1), one.run(0.3)
        assert ann.hud == {"taps": 1}


def test_a_lasting_component_outlives_a_respawn_that_is_asked_for_on_every_tick(play):
    top = """class Lives(Component, lasting=True): left: int = 3
    def lava(dt):
        for player, (at, lives) in esper.get_components(Position, Lives):
            if at.x > 400:
                lives.left -= is_alive(player)
                respawn(player, after=0.5)"""
    show = "mod.on(Spawn, lambda e: world().set_hud('lives', world().get(e.entity, Lives).left))"
    game, ann = play(life="Lives()", top=top, setup=f"mod.add_system(lava); {show}")
    game.world.add(first := ann.entity, Position(500, 300))
    game.run(1)
    assert (ann.entity != first, ann.alive, ann.hud) == (True, True, {"lives": 2})


def test_every_short_press_and_release_counts_once(play):
    top = """def add(event, points):
        if event.button == "Stop": world().get(event.entity, Score).points += points"""
    setup = "mod.on(Press, lambda e: add(e, 1)); mod.on(Release, lambda e: add(e, 100))"
    game, ann = play(top=top, setup=setup, lag=100)
    game.run(0.5)
    for buttons in [3, 0] * 10:
        ann.steer(0, 0, buttons)
        game.run(ticks=2 if buttons else 20)
    game.run(0.5)
    assert ann.get(Score).points == 1010


def test_a_countdown_holds_players_and_play_starts_after_it(play):
    setup = (
        "mod.on(PlayStart, lambda _: world().set_hud(name_of(players()[0]), world().round_time))"
    )
    game, ann = play(start="world().count_down(2)", setup=setup, lag=100)
    ann.steer(1, 0)
    game.run(1)
    assert (ann.get(Position).x, ann.hud) == (300, {})
    game.run(2)
    assert (ann.get(Position).x > 450, ann.hud, ann.mispredictions) == (True, {"Ann": 0}, 0)


def test_a_frozen_player_stands_still_on_their_own_screen_too(play):
    game, ann = play(setup="mod.on(Join, lambda join: freeze(join.entity, 2))", lag=150)
    ann.steer(1, 0)
    game.run(1)
    assert ann.get(Position).x == ann.world.get(ann.world.own, Position).x == 300
    game.run(2)
    assert ann.get(Position).x > 450 and ann.mispredictions == 0


def test_a_mod_with_a_mode_leaves_the_others_alone_and_one_without_does_not(write):
    marks = "mod.on(RoundStart, lambda _: world().set_hud({!r}, 1))"
    own = write("own.py", f"def setup(mod): {marks.format('own')}; mod.add_mode('own')")
    every = write("every.py", f"def setup(mod): {marks.format('every')}")
    for mode, expected in ("own", {"own", "every"}), ("paint", {"every"}):
        with Harness([own, every], mode=mode) as game:
            assert game.world.hud_of(None).keys() == expected


def test_a_built_in_rule_is_predicted_wherever_it_is_added(write):
    text = """
        def life(spawn): world().add(spawn.entity, Position(), Velocity(), Speed())
        def setup(mod):
            mod.add_mode("g"); mod.on(Spawn, life)
            mod.add_system(Steering); mod.add_system(Movement)
    """
    with Sandbox([write("g.py", text)], mode="g") as game:
        ann = game.join(lag=150)
        ann.steer(1, 0)
        game.run(0.05)
        assert ann.get(Position).x == 0 < ann.world.get(ann.world.own, Position).x


def test_values_read_back_as_they_were_written():
    look = Look(Shape.STAR, colour="red")
    assert look.shape is Shape.STAR
    assert look.colour == "red" and look.colour == 0xFF0000 and look.colour != "blue"


def test_a_list_as_a_default_is_each_components_own(play):
    top = "class Hand(Component): cards: list = []"
    start = "Hand().cards.append(1); world().set_hud('cards', len(Hand().cards))"
    game, _ = play(start=start, top=top)
    assert game.world.hud_of(None) == {"cards": 0}


def test_a_random_entity_is_no_row(play):
    choose = "world().get(world().random.choice(players()), Look).size = 30"
    _, ann = play(top=f"def grow(_): {choose}", setup="mod.on(PlayStart, grow)")
    assert ann.get(Look).size == 30


def test_the_sound_of_a_rounds_start_is_heard_and_one_player_can_be_let_off_a_question(play):
    game, ann = play(start="world().play_sound('cheer'); world().ask('Why?', ['So'])")
    game.run(0.5)
    assert ann.sounds == ["cheer"] and ann.question
    game.world.ask(None, entity=ann.entity)
    game.run(0.5)
    assert ann.question is None
