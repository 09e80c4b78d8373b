"""A kernel gives the same as Python and as machine code, and cannot reach outside its arrays."""

import math
from concurrent.futures import Future

import numpy as np
import pytest
from support.games import connect

from netcode.compiled import kernel, machine_code
from netcode.compiled.kernel import Floats, Ints
from server.testing.harness import Harness


def half(number: float) -> float:
    return number / 2


@kernel.kernel
def mixture(numbers: Floats, table: Ints, at: int) -> int:
    count = 0
    for n in range(1, len(numbers)):
        if numbers[n] < 0 or not numbers[n] < 100:
            continue
        numbers[n] = half(math.sqrt(numbers[n])) + abs(-n) + round(numbers[n])
        count += n << 1 | 1
    while table[at, 1] > 3:
        table[at, 0], table[at, 1] = table[at, 0] + 1, table[at, 1] >> 1
    return count if count else -1


@pytest.fixture(autouse=True)
def compiled():
    kernel.compile_all_soon()
    machine_code.finish()


def test_the_machine_code_does_what_python_does():
    ours, pythons = (
        [np.array([1, 4, -1, 2.5, math.nan]), np.array([[0, 9], [0, 99]])] for _ in "ab"
    )
    assert mixture(*ours, 1) == kernel.in_python(mixture.__self__.function, *pythons, 1) == 10
    for first, second in zip(ours, pythons, strict=True):
        np.testing.assert_array_equal(first, second)


@pytest.mark.parametrize(
    "given",
    [
        (np.zeros(2), np.zeros((2, 2), np.int64), 2),
        (np.zeros(2), np.zeros((2, 2), np.int64), -1),
        (np.zeros(2), np.zeros((2, 1), np.int64), 0),
        (np.zeros(2), np.zeros(4, np.int64), 0),
        (np.zeros(2, np.float32), np.zeros((2, 2), np.int64), 0),
        (np.zeros(4)[::2], np.zeros((2, 2), np.int64), 0),
        (np.frombuffer(bytes(16)), np.zeros((2, 2), np.int64), 0),
        (np.zeros(2), None, 0),
        (np.zeros(2),),
    ],
    ids=["past", "before", "narrow", "flat", "type", "strided", "read-only", "none", "missing"],
)
def test_a_wrong_array_or_index_raises(given):
    with pytest.raises((IndexError, ValueError, TypeError)):
        mixture(*given)


def play(seconds):
    with Harness(
        settings={"eraser": {"bullets": 300, "width": 900, "height": 900}}, bots=14
    ) as game:
        clients = [connect(game, "Ann", lag=40, loss=10), connect(game, "Bo", classic=True)]
        clients[0].steer(1, 0.3)
        game.run(seconds)
        return [(each.channel.bytes_down, each.session.shown.camera) for each in clients]


def test_a_game_is_the_same_where_nothing_can_be_compiled(monkeypatch):
    expected = play(1.5)
    (nothing := Future()).set_result(None)
    monkeypatch.setattr("game.engine.rules.jit.compile_soon", lambda *_: nothing)
    for each in kernel.KERNELS:
        monkeypatch.setattr(each, "code", None)
        monkeypatch.setattr(each, "start", lambda: nothing)
    for (size, place), (plain_size, plain_place) in zip(expected, play(1.5), strict=True):
        assert plain_place == place and plain_size == pytest.approx(size, abs=20)  # tokens differ
