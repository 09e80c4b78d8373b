import cmath
import itertools

import numpy as np
import pytest
from support.driving import drive
from support.foresight import Foresight
from support.games import place, where

from game.api import Alert
from game.components import Heading, Look, Motor, Player, Velocity
from game.modes.race.driving import DRIFT_BUTTON, TOP_SPEED, TURBO_BUTTON, Car
from game.modes.race.laps import Progress
from game.modes.race.mode import TRACKS
from game.tracks.circuit import KERB, VERGE, Circuit
from server.testing.harness import Harness


def race(bots=0, choices=None, **settings):
    settings = {"race": {"countdown_seconds": 0, **settings}}
    return Harness(mode="race", endless=False, bots=bots, choices=choices, settings=settings)


def start(game, *names, **link):
    clients = [game.join(name, **link) for name in names]
    game.start()
    return clients


def circuit_of(game):
    return Circuit(game.world.backdrop.paths[0].points)


def put(game, client, gate, across=0, speed=0, along=1, turn=0):
    circuit = circuit_of(game)
    direction = circuit.direction(gate).item()
    at = circuit.at(gate, across).item() + direction * along
    place(client, at.real, at.imag)
    direction *= cmath.rect(1, turn)
    motion = Velocity((direction * speed).real, (direction * speed).imag)
    game.world.add(client.entity, Heading(cmath.phase(direction)), motion)
    car = client.get(Car)
    car.gate, car.across, car.credit = gate, across, 0


def speed_of(client):
    return abs(complex(client.get(Velocity).x, client.get(Velocity).y))


def test_nobody_moves_before_the_countdown_ends():
    with race(countdown_seconds=2) as game:
        (ann,) = start(game, "Ann")
        grid = where(ann)
        ann.steer(0, -1, TURBO_BUTTON)
        game.run_until(lambda: game.world.round_time >= 0)
        assert where(ann) == grid
        game.run(1)
        assert abs(where(ann) - grid) > 100


@pytest.mark.parametrize(
    ("beyond", "stick", "buttons", "least", "most"),
    [
        (-110, -1, 0, 0.99, 1.001),
        (-110, -1, TURBO_BUTTON, 1.15, 1.4),
        (KERB / 2, -1, 0, 0.85, 0.92),
        (KERB + 20, -1, 0, 0.45, 0.6),
        (-110, 0, 0, 0.6, 0.8),
        (-110, 1, 0, 0, 0.1),
    ],
    ids=["road", "turbo", "kerb", "grass", "coasting", "braking"],
)
def test_speed(beyond, stick, buttons, least, most):
    with race() as game:
        (ann,) = start(game, "Ann")
        ann.steer(0, stick, buttons)
        game.run(0.2)
        put(game, ann, -10, ann.get(Car).road + beyond, TOP_SPEED)
        game.run(0.6)
        assert least <= speed_of(ann) / TOP_SPEED <= most


def test_turbo_runs_out_and_drifting_refills_it():
    with race() as game:
        (ann,) = start(game, "Ann")
        drive(game, [ann], 1.5, TURBO_BUTTON)
        assert (ann.get(Car).turbo, ann.get(Motor).boosting) == (0, False)
        put(game, ann, -10, -100, TOP_SPEED)
        ann.steer(1, -1, DRIFT_BUTTON)
        game.run(0.6)
        assert ann.get(Motor).skidding
        assert ann.get(Car).turbo > 0.1


def test_a_slipstream_refills_the_turbo_and_is_predicted():
    with race() as game:
        ann, bo = start(game, "Ann", "Bo", lag=200)
        for client, gate in ((ann, -14), (bo, -9)):
            client.steer(0, -1)
            game.run(0.2)
            put(game, client, gate, 0, TOP_SPEED)
        put(game, ann, bo.get(Car).gate - 5, 0, TOP_SPEED)
        game.run(0.3)
        before = ann.mispredictions
        (foresight := Foresight(game, ann)).run(1)
        assert ann.get(Car).turbo > bo.get(Car).turbo + 0.1
        assert ann.mispredictions == before
        assert foresight.worst_error() < 5  # the last of being put here


def test_cars_bump_each_other_and_the_barrier():
    with race() as game:
        ann, bo = start(game, "Ann", "Bo")
        put(game, ann, 0, 0, 400)
        put(game, bo, 3)
        game.run(0.5)
        assert speed_of(bo) > speed_of(ann) > 0
        assert (ann.get(Motor).bumps, bo.get(Motor).bumps) == (1, 1)
        put(game, ann, 0, 0, 600, turn=1.2)
        for _ in range(120):
            game.run(ticks=1)
            assert ann.get(Car).across < ann.get(Car).road + KERB + VERGE
        assert ann.get(Motor).bumps == 2


def test_neither_a_short_cut_nor_reversing_over_the_line_makes_a_lap():
    with race() as game:
        (ann,) = start(game, "Ann")
        for _ in range(3):
            ann.steer(0, 1)
            put(game, ann, 0, speed=-170, along=20)
            game.run(0.5)
            assert ann.get(Car).gate < 0
            drive(game, [ann], 1.2)
        far = circuit_of(game).at(-20).item()
        place(ann, far.real, far.imag)
        drive(game, [ann], 3)
        assert ann.get(Progress).laps == 0
        assert ann.get(Progress).score < 10


def test_the_wrong_way_is_shown_and_a_stuck_car_is_put_back():
    with race() as game:
        (ann,) = start(game, "Ann")
        put(game, ann, 20, 120, turn=np.pi)
        ann.steer(0, -1)
        game.run(1)
        assert ann.hud["hud.wrong_way"] == Alert()
        game.run_until(lambda: speed_of(ann) == 0, seconds=4)
        game.run(0.3)
        assert abs(ann.get(Car).across) < 5
        assert "hud.wrong_way" not in ann.hud


@pytest.mark.slow
def test_finishes_are_finer_than_a_tick_ties_are_shared_and_the_rest_go_by_progress():
    with race(laps=1, round_seconds=3) as game:
        cars = start(game, "Tie 1", "Tie 2", "Next", "Far", "Near")
        last = circuit_of(game).gates - 1
        for client, along in zip(cars, (20, 20, 19.9), strict=False):
            put(game, client, last, 0, 300, along)
            client.get(Look).size = -1  # so that they can be in one place without touching
        put(game, cars[3], 100)
        put(game, cars[4], 50)
        game.run_until(lambda: game.results)
        places = {row.name: row.place for row in game.results}
        assert places == {"Tie 1": 1, "Tie 2": 1, "Next": 3, "Far": 4, "Near": 5}
        assert game.results[3].score == f"{100 * 100 // (last + 1)}%"


@pytest.mark.slow
def test_a_predicted_car_at_200_ms_needs_no_visible_correction_and_sets_a_record():
    with race(laps=1, countdown_seconds=2) as game:
        (ann,) = start(game, "Ann", lag=200)
        foresight = Foresight(game, ann)
        for buttons in itertools.islice(itertools.cycle([0, 1, 0, 2]), 600):
            drive(foresight, [ann], 0.1, buttons)
            if game.results:
                break
        assert foresight.worst_error() < 0.2
        ann.session.ask_for_records()
        game.run(0.5)
        assert [(row.name, row.score) for row in ann.session.lobby.records] == [
            ("Ann", game.results[0].score)
        ]


@pytest.mark.parametrize("track", TRACKS)
def test_a_full_grid_of_bots_overtakes_and_finishes(track):
    with race(15, {"track": track}, laps=1) as game:
        game.start()
        grid = game.world.columns(Player).id[game.world.rows(Player)].tolist()
        game.run_until(lambda: game.results, seconds=45)
        assert all(":" in row.score for row in game.results)
        assert [row.id for row in game.results] != grid


def test_harder_bots_are_faster():
    def gates(level):
        with race(1, {"bots": level}) as game:
            game.start()
            game.run(6)
            return game.world.columns(Car).gate.max()

    assert gates("easy") < gates("medium") < gates("hard")


def test_a_finisher_who_leaves_keeps_their_place_and_an_idler_is_not_waited_for():
    with race(laps=1) as game:
        ann, _ = start(game, "Ann", "Bo")
        put(game, ann, circuit_of(game).gates - 1, 0, 300)
        game.run(1)
        game.leave(ann)
        game.run_until(lambda: game.results, seconds=25)
        assert [row.name for row in game.results] == ["Ann", "Bo"]
        assert ":" in game.results[0].score
