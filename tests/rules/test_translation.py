"""A function in the subset does what Python would. One outside it is called, with one warning."""

import logging
import re
import textwrap

import pytest

from game.components import Position, Velocity
from server.testing import Sandbox
from server.testing.harness import Harness

CALM = {"eraser": {"bullets": 0}}
MOD = """
import math, random
import numpy as np
LIMIT, SPEEDS, CORNERS = 3, (10, 20, 30), [(1, 2), (3, 4)]
GRID, scores, wind = np.array([[1, 2], [3, 4]]), [1], 0
class Probe(Component, replicated=True):
    x: float = -7.5
    n: int = 5
    on: bool = False
    name: str = ""
    shape: Shape = Shape.RING
class Tuning(Settings):
    pull: float = 2.0
def twice(a, b=2):
    if a < 0:
        return -a * b
    return a * b
def pair(a):
    return a + 1, a - 1
def bump(probe):
    probe.n += 1
    return probe.n
def near(a):
    if a > 0:
        return True
def again(a):
    return again(a)
def blow():
    global wind
    wind += 1
def change(p: Probe, look: Look | None, tuning: Tuning, dt: float):
{body}
class Checking(esper.Processor):
    def process(self, dt):
        for _, probe in esper.get_component(Probe):
            change(expected := Probe(), None, world().settings(Tuning), dt)
            both = [[each.x, each.n, each.on, each.shape] for each in (probe, expected)]
            world().set_hud("same", int(np.allclose(*both)))
            world().set_hud("changed", int(probe != Probe()))
def start(_):
    world().set_table("line", [(1, 2), (3, 5)])
    world().spawn(Probe())
def setup(mod):
    mod.add_settings(Tuning)
    mod.on(RoundStart, start)
    mod.add_rule(change, phase="control")
    mod.add_system(Checking)
"""
FIRST_LINE = MOD.strip().splitlines().index("{body}") + 2
INSIDE = [
    "p.x = p.x % 2 + p.x // 2 + p.n ** 2 - abs(p.x) / 4 + round(2.5) + round(p.x / 7, 2)",
    "p.n = (p.n << 2 | 1) ^ ~p.n >> 1 & 6",
    "p.n = p.x",
    "p.on = p.x",
    "p.shape = Shape.STAR if p.shape == Shape.RING.value else 0",
    "p.x = min(p.x, 1, 2) + max(p.n, 0) + int(p.x) + float(p.n) + bool(p.n) + pow(2, p.n)",
    "p.x = math.hypot(p.x, 3) + math.tan(p.n) + math.atan(p.x) + math.log(p.n, 2) + math.pi",
    "p.x = math.degrees(math.radians(p.x)) * math.copysign(2, p.x) + math.dist((0, 1), (p.n, 2))",
    "p.n = (-8 < p.x <= 0 < p.n) + (1 < p.n < 2) * 2 + (not p.on) * 8",
    "p.x = (p.on or p.n) + (p.n and 9) + (p.on and bump(p)) + (p.n or bump(p))",
    "p.n = (p.n in (1, 5)) + 2 * (p.n not in SPEEDS) + 4 * (p.n in range(9))",
    "p.x, p.n = p.n, p.x",
    "a = b = p.n\na += 1\np.x = a * b",
    "p.x = twice(p.x) + twice(b=3, a=p.n)",
    "a, b = pair(p.n)\np.x = a * b + pair(a)[1]",
    "p.x = p.n + bump(p) * 10 + p.n * 100",
    "for i in range(1, 9, 2):\n  if i == 3: continue\n  if i > 5: break\n  p.n += i",
    "for i in range(LIMIT):\n  for j in (1, 2):\n    p.n += i * j\n    if p.n > 8: return",
    "for x, y in CORNERS:\n  p.x += x * y",
    "p.x = SPEEDS[p.n % len(SPEEDS)] + SPEEDS[-1] + CORNERS[p.n - 5][1] + GRID[1][p.n - 5]",
    "line = world().table('line')\nx, y = line[p.n % len(line)]\np.x = x * y + line[0][1]",
    "p.x = world().tick + world().time + world().round_time + world().backdrop.width + dt",
    "p.x = tuning.pull * world().settings(Tuning).pull",
    "if look is None and not look: p.n = 0\nelif look.size: p.n = 1",
    "p.x = min(SPEEDS) + max((p.x, p.n)) + (look == None)",
    "for x, y in ((1, 2), (3, 4)): p.x += x * y\nfor x in (): p.x = 0",
    "for row in CORNERS: p.x += row[0]\nfor row in GRID: p.x *= row[1]",
    "p.x = twice(b=p.n, a=bump(p)) + (p.n in (bump(p), 0)) + math.dist((p.n, 0), (bump(p), 0))",
    "if p.on: k = 1\nelse: k = 2\nif p.on: return\nelse: m = 3\np.x = k * m",
    "'A docstring.'\nspeed: float = 3\np.x += speed",
]
OUTSIDE = [
    ("while p.n < 9: p.n += 1", "cannot use while. Write `for _ in range(10):`"),
    ("p.n += 1; print(p.n)", "cannot call print(p.n)"),
    ("p.x = 1 + random.random() * 0", "cannot call random.random()"),
    ("p.x = 1 + world().random.random() * 0", "a client cannot predict world().random"),
    ("p.x = wind", "wind changes while the game runs"),
    ("p.x = scores[0]", "scores could change while the game runs. Make it a tuple"),
    ("p.n = 1; p.name = 'a'", "Probe.name is not one"),
    ("p.n = 1; p.nane = 1", 'Probe has no field "nane". Did you mean "name"?'),
    ("for i in range(p.n): p.x += 1", "range takes constants"),
    ("p.n = 2 if near(p.n) else 3", "near sometimes returns nothing"),
    ("p.x = math.dist((0, 0, 0), (3, 4, 12))", "there are not 2 values to unpack"),
    ("p.x = sum([1, 2])", "cannot call sum"),
    ("p.x = min(p.x * 2, math.inf)", "Write a large number, such as 1e9"),
    ("p.x = [i for i in (1, 2)][0]", "cannot use [i for i in (1, 2)]"),
]


def outcome(write, body):
    path = write("probe.py", MOD.format(body=textwrap.indent(body, "    ")))
    with Harness([path], settings=CALM | {"probe": {"pull": 3}}) as game:
        return path, game.world.hud_of(None)


@pytest.mark.slow
@pytest.mark.parametrize("body", INSIDE)
def test_a_translated_rule_does_what_python_does(write, caplog, body):
    caplog.set_level(logging.WARNING)
    assert outcome(write, body)[1] == {"same": 1, "changed": 1}
    assert [each for each in caplog.messages if not re.search("is cut off|global wind", each)] == []


@pytest.mark.parametrize(("body", "advice"), OUTSIDE)
def test_any_other_runs_on_the_server_with_one_warning(write, caplog, body, advice):
    caplog.set_level(logging.WARNING)
    path, hud = outcome(write, body)
    assert hud == {"same": 1, "changed": 1}
    [warning] = (each.message for each in caplog.records if ".rules." in each.name)
    assert warning.startswith(f"{path}, line {FIRST_LINE}: ") and advice in warning
    assert warning.endswith("the rule change runs on the server alone, and is not predicted.")


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("if p.on: again(1)", "again calls itself"),
        ("if p.n: boost = 3\np.x *= boost", "boost may have no value here"),
        ("if p.on:\n  for x, y, z in CORNERS: p.x = z", "there are not 3 values to unpack"),
        ("for i in range(2490): p.x += 0", "with the mode's other rules it could take over 30000"),
        ("for i in range(30_000): p.x += 0", "the rule is too large"),
        ("if p.on: p.x = " + " + ".join(["p.n"] * 400), "the rule is too large"),
    ],
    ids=["recursion", "unset", "row", "together", "steps", "depth"],
)
def test_a_rule_that_could_fail_or_run_too_long_is_not_sent(write, caplog, body, advice):
    outcome(write, body)
    assert advice in caplog.text


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("def f(position): pass\ndef setup(mod): mod.add_rule(f)", "say what f's position is"),
        ("def f(dt): pass\ndef setup(mod): mod.add_rule(f)", "f must take a component"),
        ("def f(a: Look, b: Look): pass\ndef setup(mod): mod.add_rule(f)", "each component once"),
        ("def f(a: Look): pass\ndef setup(mod): mod.add_system(f)", r"call add_rule\(f\)"),
        ("def f(a: Look): pass\ndef setup(mod): mod.add_rule(Steering)", "call add_system"),
    ],
)
def test_a_mistake_in_adding_one_says_the_fix(write, text, advice):
    with pytest.raises(AssertionError, match=f"line 3.*{advice}"):
        Sandbox([write("slip.py", text)])


def test_a_rule_follows_the_columns_as_the_world_grows_and_can_be_removed(write):
    fall = "def fall(v: Velocity, dt): v.y += 120 * dt\ndef setup(mod): mod.add_rule(fall)"
    with Sandbox([write("fall.py", fall)], settings=CALM) as game:
        things = []
        for _ in range(10):
            things += [game.world.spawn(Position(), Velocity()) for _ in range(100)]
            game.run(ticks=1)
        speeds = [game.world.get(each, Velocity).y for each in things[::100]]
        assert speeds == pytest.approx(list(range(10, 0, -1)))
    undo = write("undo.py", "from fall import fall\ndef setup(mod): mod.remove_system(fall)")
    with Sandbox([undo.with_name("fall.py"), undo], settings=CALM) as game:
        thing = game.world.spawn(Velocity())
        game.run(ticks=1)
        assert game.world.get(thing, Velocity).y == 0


def test_a_built_in_rule_can_be_subclassed_as_the_processor_that_it_was(write):
    text = """
        class Twice(Movement):
            def __init__(self):
                self.times = 2
            def process(self, dt):
                super().process(dt * self.times)
        def setup(mod):
            mod.replace_system(Movement, Twice, mode="eraser")
    """
    path = write("twice.py", text)
    with Sandbox([path], settings=CALM) as game:
        ann = game.join(mods=[path], lag=100)
        start = ann.get(Position).x
        ann.steer(-0.1 if start > 1800 else 0.1, 0)
        game.run(seconds=1)
        assert abs(ann.get(Position).x - start) > 60
        assert abs(ann.world.get(ann.world.own, Position).x - start) > 70
        assert ann.mispredictions == 0
