"""A contact counts as the player who acts saw it, within bounds that no client can move."""

import itertools

import numpy as np
import pytest
from support.games import place, places, where
from support.programs import ROOT

from benchmarks import lag_contact
from benchmarks.duels import Races, Shots, Shoves, Tackles
from benchmarks.screens import screens_on
from game.components import Body, Bot, Frozen, Heading, Look, Player, Position, Shot, Velocity
from game.modes.football.ball import Ball, give
from netcode.protocol import inputs
from netcode.replication.input_queue import LAG_SLACK, LAG_SLEW, InputQueue, Played
from netcode.transport.conditioner import Conditions
from server.testing.harness import Harness

TAG = """
class It(Component): pass
class Dart(Component): pass
def begin(spawn):
    world().add(spawn.entity, Position(100, 900), Velocity(), Speed(240))
def throw(press):
    world().spawn(Dart(), Position(*world().get(press.entity, Position)), Velocity(0, 1200), Look())
def setup(mod):
    mod.add_mode("own", controls=Controls(buttons=("Throw",)), bot=lambda dt: None)
    mod.on(Spawn, begin)
    mod.on(Press, throw)
    add_physics(mod)
    on_touch(mod, {kinds}, note)
def note(a, b):
    TOUCHES.append((a, b))
    for action in THEN:
        action()
TOUCHES, THEN = [], []
"""


@pytest.fixture
def play(write):
    def play(kinds, bots=0):
        game = Harness([write("own.py", TAG.format(kinds=kinds))], mode="own", bots=bots)
        (game.mod,) = (each for each in game.world.ruleset.modules.values() if hasattr(each, "It"))
        return game

    return play


def running_past(game, lag=100):
    """Ann stands still, and Bo runs to the right, 2 px in a tick."""
    ann, bo = game.join("Ann", lag=lag), game.join("Bo")
    place(ann, 100, 700), place(bo, 100, 500), bo.steer(1, 0)
    game.run(1)
    game.mod.TOUCHES.clear()
    return ann, bo


def seen_by(client):
    return places(client.world, Player).real.max() + 500j


@pytest.mark.parametrize("kinds", ["It, Player", "Player, It", "Player, Player"])
def test_a_player_tags_where_their_screen_shows_a_rival(play, kinds):
    with play(kinds) as game:
        ann, bo = running_past(game)
        game.world.add(ann.entity, game.mod.It())
        behind = seen_by(ann) - 2 * (ann.session.shown.tick - game.world.tick)
        assert abs(where(bo) - behind) > 40
        place(ann, behind.real, 518), game.run(ticks=2)
        assert [set(each) for each in game.mod.TOUCHES] == [{ann.entity, bo.entity}]


def test_and_not_where_the_rival_really_is(play):
    with play("It, Player") as game:
        ann, bo = running_past(game)
        game.world.add(ann.entity, game.mod.It())
        place(ann, where(bo).real, 518), game.run(ticks=4)
        assert not game.mod.TOUCHES


def test_a_bot_tags_where_the_rival_really_is(play):
    with play("Bot, Player", bots=1) as game:
        _, bo = running_past(game)
        (bot,) = game.world.store.holders(Bot)
        game.world.add(bot, Position(where(bo).real, 518)), game.run(ticks=2)
        assert [(bot, bo.entity)] == game.mod.TOUCHES


def test_a_mods_own_shot_is_judged_by_its_shooters_screen_with_no_word(play):
    with play("Player, Dart") as game:
        ann, bo = running_past(game)
        place(ann, seen_by(ann).real + 20, 400), ann.steer(0, 0, 1)  # The dart takes 10 ticks.
        game.run(0.5)
        assert bo.entity in dict(game.mod.TOUCHES)


def test_nobody_is_hit_across_a_teleport(play):
    with play("It, Player") as game:
        ann, bo = running_past(game)
        game.world.add(ann.entity, game.mod.It())
        place(ann, where(bo).real - 20, 500), place(bo, 900, 100), game.run(0.5)
        assert not game.mod.TOUCHES


@pytest.mark.parametrize("has_turned", [False, True])
def test_a_knock_between_two_bodies_counts_once(play, has_turned):
    with play("Player, Dart") as game:
        ann = game.join("Ann", lag=150)
        game.world.add(ann.entity, Body(mass=50)), place(ann, 500, 500), game.run(0.5)
        parts = Position(300, 560), Velocity(0 if has_turned else 300, 0), Look(), Body(bounce=1)
        ball = game.world.spawn(game.mod.Dart(), *parts)
        game.run(ticks=12 * has_turned), game.world.add(ball, Velocity(300, 0))
        game.run(ticks=15), ann.steer(0, 0.5), game.run(1.5)
        assert game.world.get(ball, Velocity).y != 0, "they have met"
        assert [(ann.entity, ball)] == game.mod.TOUCHES


def test_what_moves_is_touched_at_once_though_a_slower_player_is_near(play):
    with play("Player, Dart") as game:
        ann, bo = game.join("Ann"), game.join("Bo", lag=150)
        place(ann, 500, 500), place(bo, 540, 500), game.run(0.5)
        monster = game.world.spawn(game.mod.Dart(), Position(400, 500), Velocity(240, 0), Look())
        game.run(ticks=41)
        assert [(ann.entity, monster)] == game.mod.TOUCHES


def test_a_coin_that_the_handler_moves_is_paid_to_one_racer(play):
    with play("Player, Dart") as game:
        ann, bo = game.join("Ann"), game.join("Bo", lag=150)
        place(ann, 440, 500), place(bo, 570, 500), game.run(0.5)
        coin = game.world.spawn(game.mod.Dart(), Position(500, 500), Look())
        game.mod.THEN.append(lambda: game.world.add(coin, Position(900, 100)))
        ann.steer(1, 0), bo.steer(-0.9, 0), game.run(0.7)
        assert len(game.mod.TOUCHES) == 1


def test_a_player_who_hops_is_tagged_where_they_land(play):
    with play("It, Player") as game:
        ann, bo = running_past(game)
        game.world.add(ann.entity, game.mod.It())
        place(bo, 100, 700), game.run(ticks=2)
        assert [(ann.entity, bo.entity)] == game.mod.TOUCHES


def believed(claims, trip=6, lead=3, stalls_at=None):
    """The lag that the server takes for each tick's claim."""
    queue, columns = (
        InputQueue(),
        Played(*np.zeros((2, 1)), np.zeros(1, np.int64), *np.zeros((2, 1))),
    )
    queue.connect(slot := queue.open(), 0)
    for tick, claim in enumerate(claims, 1000):
        seen = min(tick, stalls_at or tick) - trip
        queue.put(slot, tick + lead, inputs.INPUT.pack(0, 0, 0, claim * 8, 0) * lead, seen, tick)
        queue.take(tick + 1, columns)
        yield columns.lag[0]


def test_a_claim_counts_only_as_far_as_the_link_explains_it():
    assert [*believed([15] * 9)][-1] == 15
    assert [*believed([31] * 9, trip=2)][-1] == 3 + 2 + LAG_SLACK
    assert [*believed([31] * 9, trip=60)][-1] == inputs.MOST_LAG == 30


def test_stalling_on_purpose_gains_hardly_a_tick():
    assert max(believed([31] * 60, trip=2, stalls_at=1010)) <= 3 + 2 + LAG_SLACK + 1


def test_nobody_can_pick_a_moment_for_each_shot():
    lags = believed([10, 10, 25, 0, 0, 25, 3] + [0] * 100 + [25])
    assert max(abs(a - b) for a, b in itertools.pairwise(lags)) <= LAG_SLEW


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "count"), [(Tackles, 12), (Shoves, 16), (Shots, 120)])
def test_what_a_phone_saw_counts_and_without_the_rewind_it_does_not(kind, count):
    fair = lag_contact.contacts(kind, lag_contact.Setting(), count, seed=1)
    assert fair["seen"] > 5 and max(fair["phantom_percent"], fair["unseen_percent"]) < 10
    unfair = lag_contact.contacts(kind, lag_contact.SETTINGS["off"], count, seed=1)
    assert max(unfair["phantom_percent"], unfair["unseen_percent"]) > 20


@pytest.mark.slow
@pytest.mark.parametrize("quicker", [0, 1])
def test_whoever_reacts_sooner_has_the_loose_ball_on_either_link(quicker):
    class Uneven(Races):
        def reaction_of(self, screen):
            return 0.2 if screen is self.screens[quicker] else 0.25

    assert lag_contact.race(Uneven, lag_contact.UNEQUAL, 4, seed=1) == 100 * (1 - quicker)


def drawn_after_a_press(game, desktop, prepare):
    """Each frame of a slow link's screen, from the press on."""
    with screens_on(game, [Conditions(lag=150)], desktop) as ([screen], step):
        for tick in range(800):
            if tick == 500:
                for bot in game.world.store.holders(Bot):
                    game.world.add(bot, Position(1100, 30))
                    game.world.add(bot, Frozen(10_000))
                prepare(screen.seat.entity)
            if tick in (700, 704):
                screen.steer(0j, tick == 700, 0.5)
            if tick == 700:
                screen.frames.clear()
            if tick == 730:
                shots = [game.world.store.row_of[e] for e in game.world.store.holders(Shot)]
            step()
        return screen.frames, shots


@pytest.mark.parametrize("desktop", [False, True])
def test_ones_own_shot_leaves_at_once_and_the_servers_takes_over_without_a_jump(desktop):
    with Harness([ROOT / "examples/mods/shooter"], mode="shooter") as game:
        frames, [row] = drawn_after_a_press(
            game, desktop, lambda ship: game.world.add(ship, Position(100, 500))
        )
    shot = [
        [at for id_, at in each.places.items() if id_ < 0 or id_ == row] for each in frames[:25]
    ]
    assert all(len(each) == 1 for each in shot), "it is there in the very first frame, and once"
    assert row not in frames[8].places and row in frames[24].places
    steps = [later[0] - earlier[0] for earlier, later in itertools.pairwise(shot[1:])]
    assert steps == pytest.approx([np.exp(0.5j) * 700 / 60] * len(steps), abs=0.8)


@pytest.mark.slow
@pytest.mark.parametrize("desktop", [False, True])
def test_ones_own_kick_leaves_at_once_and_never_jumps(desktop):
    with Harness(mode="football") as game:
        (ball,) = game.world.store.holders(Ball)

        def prepare(player):
            game.world.add(player, Position(100, 500), Heading(0))
            game.world.call(give, "test", give, ball, player)

        frames, _ = drawn_after_a_press(game, desktop, prepare)
        path = [each.places[game.world.store.row_of[ball]].real for each in frames[:25]]
    assert path[4] - path[0] > 30
    assert all(4 < later - earlier < 13 for earlier, later in itertools.pairwise(path[1:]))


def test_aim_turns_ones_own_ship_at_once():
    with Harness([ROOT / "examples/mods/shooter"], mode="shooter") as game:
        ann = game.join(lag=200)
        game.run(1), ann.aim(2.0), game.run(ticks=2)
        assert ann.world.get(ann.world.own, Heading).angle == pytest.approx(2, abs=0.001)
        assert game.world.get(ann.entity, Heading).angle == 0
