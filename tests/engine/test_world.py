import esper
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.components import Bullet, Position
from game.engine.ecs.ruleset import Ruleset
from game.engine.world.simulation import Simulation
from game.systems.grid import Circles, overlaps
from server.testing.harness import Harness


@pytest.fixture
def world():
    simulation = Simulation(Ruleset())
    yield simulation
    simulation.close()


def test_a_field_and_its_column_are_one_value(world):
    position = Position(1, 2)
    world.spawn(position)
    (row,) = world.rows(Position)
    position.x += 1
    world.columns(Position).y[row] = 7
    assert (world.columns(Position).x[row], position.y) == (2, 7)
    assert type(position.x) is float


def test_a_component_keeps_its_values_when_the_columns_grow_and_when_it_is_removed(world):
    position = Position(1, 2)
    entity = world.spawn(position)
    for _ in range(500):
        world.spawn(Position(9, 9))
    position.x = 5
    assert world.columns(Position).x[0] == 5
    world.despawn(entity)
    world.columns(Position).x[:] = 0
    assert position == Position(5, 2)


def test_one_component_given_to_two_entities_is_copied(world):
    shared = Position(1, 1)
    first, second = world.spawn(shared), world.spawn(shared)
    world.get(first, Position).x = 3
    assert world.get(second, Position).x == 1


def test_changes_made_through_esper_reach_the_columns(world):
    doomed, stripped = world.spawn(Position(1, 0)), world.spawn(Position(2, 0), Bullet())
    esper.create_entity(Position(3, 0), Bullet())
    esper.delete_entity(doomed)
    esper.remove_component(stripped, Bullet)
    world.step()
    x = world.columns(Position).x
    assert sorted(x[world.rows(Position)]) == [2, 3]
    assert list(x[world.rows(Bullet)]) == [3]


def test_worlds_do_not_share_entities(world):
    other = Simulation(Ruleset())
    entity = other.spawn(Position())
    assert not world.has(entity, Position)
    other.close()


@given(
    seed=st.integers(0, 2**32),
    counts=st.tuples(st.integers(0, 150), st.integers(0, 300)),
    spread=st.sampled_from([50, 3600, 200_000]),
    largest=st.sampled_from([1, 30, 2000]),
)
def test_the_grid_finds_the_same_pairs_as_brute_force(seed, counts, spread, largest):
    random = np.random.default_rng(seed)
    balls, others = (
        (*random.uniform(-spread, spread, (2, n)), random.uniform(0, largest, n)) for n in counts
    )
    gaps = np.hypot(balls[0][:, None] - others[0], balls[1][:, None] - others[1])
    expected = np.argwhere(gaps <= balls[2][:, None] + others[2]).tolist()
    circles, rows = Circles(*np.hstack([balls, others])), np.arange(sum(counts))
    first, second = overlaps(circles, rows[: counts[0]], rows[counts[0] :], 0)
    assert sorted(np.transpose([first, second - counts[0]]).tolist()) == expected


def test_a_world_can_grow_after_a_save_has_replaced_a_class_that_was_queried(tmp_path):
    source = """
from game.api import Component, world
from game.components import Position
class Coin(Component): pass
def rain(dt):
    world().spawn(Coin(), Position()), world().rows(Coin, Position)
def setup(mod):
    mod.add_mode("rain"), mod.add_system(rain)
"""
    (mod := tmp_path / "raining.py").write_text(source)
    with Harness([mod], mode="rain") as game:
        game.run(ticks=9), mod.write_text(f"{source}# saved"), game.server.reload_mods()
        game.run(ticks=200)
        assert len(game.world.store.row_of) > 200
