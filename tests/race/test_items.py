from collections import Counter

import pytest
from support.driving import drive, race
from support.games import room_of

from game.components import Boost, Motor, Position, Ring
from game.modes.race import items
from game.modes.race.driving import Car
from game.race import track_point
from server.testing.harness import Harness

QUICK = {"race": {"countdown_seconds": 0, "laps": 1}}


def call(client, function, *arguments):
    world = client.room.match.world
    result = world.call(object(), "the test", function, *arguments)
    assert not world.faults
    return result


def put(client, laps):
    at = call(client, track_point, laps)
    client.get(Position).x, client.get(Position).y = at.x, at.y
    client.get(Car).gate = int(laps * len(client.world.backdrop.paths[0].points))


def press(game, client, item):
    call(client, items.hold, client.entity, item)
    client.steer(0, 0, items.BUTTON)
    game.run(0.2)
    client.steer(0, 0)


@pytest.fixture
def game():
    with Harness(settings=QUICK) as game:
        yield game


def test_unless_chosen_a_race_has_no_boxes_and_no_third_button(game):
    (ann,), (bo,) = race(game, "Ann"), race(game, "Bo", items="on")
    assert [len(each.session.shown.controls.buttons) for each in (ann, bo)] == [2, 3]
    assert [len(each.room.match.world.rows(items.ItemBox)) for each in (ann, bo)] == [0, 12]


@pytest.mark.slow
def test_a_lap_picks_up_an_item_and_sets_no_record(game):
    (ann,) = race(game, "Ann", items="on")
    drive(game, [ann], 20, until=lambda: "hud.item" in ann.hud)
    assert ann.hud["hud.item"] in items.ITEMS
    drive(game, [ann], 60, until=lambda: room_of(ann).phase == "results")
    assert ":" in room_of(ann).results[0].score
    assert game.records_of(ann.room) == ()


def test_those_behind_have_better_luck(game):
    leader, last = race(game, "Ann", "Bo", items="on")
    put(leader, 0.3)
    world, drawn = leader.room.match.world, {leader: Counter(), last: Counter()}
    for client, counts in list(drawn.items()) * 100:
        call(client, items.open_item_box, client.entity, world.spawn(items.ItemBox()))
        counts[client.get(items.Pocket).item] += 1
        call(client, items.hold, client.entity, "")
    assert drawn[last][items.ROCKET] > 45 > 15 > drawn[leader][items.ROCKET]


@pytest.mark.slow
def test_a_fireball_follows_the_road_to_the_car_ahead_unless_that_has_a_shield(game):
    ann, bo = race(game, "Ann", "Bo", items="on")
    put(bo, 0.22)
    press(game, bo, items.SHIELD)
    assert bo.get(Ring).share == 1
    for bumps in 0, 1:
        press(game, ann, items.FIREBALL)
        game.run(3)
        assert (bo.get(Motor).bumps, bo.room.match.world.has(bo.entity, Ring)) == (bumps, False)
    assert bo.get(Boost).factor < 1 and ann.get(Motor).bumps == 0


def test_a_cone_stays_behind_and_a_rocket_speeds(game):
    ann, bo = race(game, "Ann", "Bo", items="on")
    put(ann, 0.05)
    press(game, ann, items.CONE)
    world = ann.room.match.world
    (cone,) = world.entities(world.rows(items.Hazard))
    assert world.get(cone, Position).distance_to(ann.get(Position)) == pytest.approx(48, abs=1)
    put(bo, 0.044)
    world.add(bo.entity, Position(world.get(cone, Position).x, world.get(cone, Position).y))
    press(game, ann, items.ROCKET)
    assert bo.get(Boost).factor < 1 < ann.get(Boost).factor


@pytest.mark.slow
def test_bots_use_every_item(game, monkeypatch):
    used, use = set(), items.use
    monkeypatch.setattr(items, "use", lambda car, item: (used.add(item), use(car, item)))
    race(game, "Ann", bots=14, items="on")
    game.run_until(lambda: used == set(items.ITEMS), seconds=40)
