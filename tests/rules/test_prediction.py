"""Phones and plain desktops predict from the server's trees. The phone is the browser's own
netcode, in Node."""

import cmath
import json
from concurrent.futures import Future

import numpy as np
import pytest
from support.games import shoot
from support.programs import ROOT

from benchmarks.browsers import Browsers
from game.api import Tap
from game.client.net.session import Stick
from game.components import Look, Motor, Position, State, Status, Velocity
from game.engine.rules import jit
from netcode.protocol import commands, messages
from netcode.transport.conditioner import Conditions
from server.gateways.native import scene
from server.testing.harness import Harness

CALM = {"eraser": {"bullets": 0}, "race": {"countdown_seconds": 0}}
ICE = ROOT / "examples" / "mods" / "ice.py"

FAR = Conditions(lag=200)


class Screen:
    """A phone's or a desktop's, with the server's own account of the player beside it."""

    def __init__(self, device, game, browsers, conditions):
        self.game, self.browsers, self.is_phone = game, browsers, device == "phone"
        self.client = (browsers.join if self.is_phone else game.connect)("Ann", conditions)
        browsers.run(1.5)
        if game.match.mode.name == "eraser":
            game.world.add(self.client.seat.entity, Position(1800, 1800))
        browsers.run(1.5)

    @property
    def shown(self):
        if self.is_phone:
            return self.client.frame[:2]
        return self.client.session.shown.tick, complex(*self.client.session.shown.camera)

    @property
    def lead(self):
        return self.shown[0] - self.game.world.tick

    @property
    def predicts(self):
        if self.is_phone:
            return self.client.frame.corrections is not None
        return self.client.session.match.applier.prediction.ahead

    def steer(self, x, y):
        if self.is_phone:
            self.client.stick = Stick(x, y)
        else:
            self.client.steer(x, y)

    def play(self, seconds, stick=lambda tick: cmath.rect(1, tick // 40 * 2.4)):
        """What was shown, and how far each of that was from the server's place at the tick."""
        shown, true = {}, {}
        for _ in range(round(seconds * 120)):
            self.steer((held := stick(self.game.ticks)).real, held.imag)
            self.browsers.step()
            at = self.game.world.get(self.client.seat.entity, Position)
            true[self.game.world.tick] = complex(at.x, at.y)
            shown.update([self.shown])
        ticks, places = list(true), list(true.values())
        assert abs(np.diff(places)).sum() > 100, "the player hardly moved"
        known = {tick: at for tick, at in shown.items() if ticks[0] <= tick <= ticks[-1]}
        errors = [abs(at - np.interp(tick, ticks, places)) for tick, at in known.items()]
        return np.array(list(shown.values())), np.array(errors)

    def where_drawn(self, entity):
        row = self.game.world.store.row_of[entity]
        if self.is_phone:
            return self.browsers.sightings(self.client, row)[-1].bullet
        at = self.client.world.get(self.client.session.match.applier.entity_of[row], Position)
        return complex(at.x, at.y)


@pytest.fixture(params=["phone", "desktop"])
def join(request):
    opened = []

    def join(mods=(), conditions=FAR, **options):
        game = Harness(mods, settings=CALM, **options)
        opened.extend([game, browsers := Browsers(game)])
        return Screen(request.param, game, browsers, conditions)

    yield join
    for each in reversed(opened):
        each.__exit__()


only_phones = pytest.mark.parametrize("join", ["phone"], indirect=True)


@pytest.mark.parametrize("mods", [[], [ICE]], ids=["plain", "ice"])
def test_the_own_ball_is_shown_where_the_server_will_have_it(join, mods):
    screen = join(mods)
    assert screen.play(3)[1].max() < 0.02
    assert screen.lead > 12


def test_so_is_a_car_that_hits_the_barriers(join):
    screen = join(mode="race")
    assert screen.play(2.4, lambda tick: complex(0.2, -1))[1].max() < 0.05
    assert screen.game.world.get(screen.client.seat.entity, Motor).bumps > 0
    assert screen.lead > 12


def test_a_saved_rule_is_predicted_in_its_new_form(join, write):
    text = "def drift(p: Position, _: Input): p.x += {}\ndef setup(mod): mod.add_rule(drift)"
    screen = join([write("drift.py", text.format(0))])
    write("drift.py", text.format(0.75))
    screen.game.server.reload_mods()
    screen.browsers.run(1)
    places, errors = screen.play(2, lambda tick: 0j)
    assert errors.max() < 0.02 and screen.lead > 12
    assert (places[-1] - places[0]).real == pytest.approx(180, abs=4)


def test_a_rule_is_interpreted_until_it_is_compiled(join, write, monkeypatch):
    screen = join([path := write("drift.py", "def setup(mod): pass")])
    compile_soon, waiting = jit.compile_soon, {}
    monkeypatch.setattr(jit, "compile_soon", lambda *key: waiting.setdefault(key, Future()))
    path.write_text(ICE.read_text("utf-8"), "utf-8")
    screen.game.server.reload_mods()
    screen.browsers.run(1)
    assert screen.play(2)[1].max() < 0.02
    bind, bound = jit.bind, []
    monkeypatch.setattr(jit, "bind", lambda *given: bound.append(1) or bind(*given))
    for key, future in waiting.items():
        future.set_result(compile_soon(*key).result())
    assert screen.play(2)[1].max() < 0.02 and bound


UNPREDICTABLE = {
    "a replacement on the server": """
        class Slow(esper.Processor):
            def process(self, dt):
                for _, (stick, velocity) in esper.get_components(Input, Velocity):
                    velocity.x += (stick.x * 360 - velocity.x) * dt
        def setup(mod): mod.replace_system(Steering, Slow, side="server")
    """,
    "outside the subset": """
        def halve(stick: Input, velocity: Velocity): velocity.x *= sum([0.5])
        def setup(mod): mod.add_rule(halve, phase="control")
    """,
    "an unsent component": """
        class Boots(Component): pass
        def halve(_: Boots, stick: Input, velocity: Velocity): velocity.x /= 2
        def setup(mod):
            mod.on(Spawn, lambda spawn: world().add(spawn.entity, Boots()))
            mod.add_rule(halve, phase="control")
    """,
    "a Processor that the client lacks": """
        class Skating(esper.Processor):
            def process(self, dt):
                for _, (stick, velocity) in esper.get_components(Input, Velocity):
                    velocity.x += (stick.x * 360 - velocity.x) * dt
        def setup(mod): mod.replace_system(Steering, Skating, mode="eraser")
    """,
}


@pytest.mark.slow
@pytest.mark.parametrize("text", UNPREDICTABLE.values(), ids=UNPREDICTABLE)
def test_a_client_that_cannot_predict_follows_the_server_and_never_springs_back(join, write, text):
    screen = join([write("unknown.py", text)])
    assert not screen.predicts
    places, errors = screen.play(2, lambda tick: 1 + 0j)
    assert np.diff(places.real).min() > -0.01 and errors[-50:].max() < 3


def test_it_gives_up_on_a_mod_that_keeps_proving_it_wrong(join, write):
    text = """
        class Mud(esper.Processor):
            def process(self, dt):
                for _, (velocity, _) in esper.get_components(Velocity, Player):
                    velocity.x /= 4
        def setup(mod): mod.add_system(Mud, phase="control")
    """
    screen = join([write("mud.py", text)])
    assert screen.predicts
    screen.play(1.7, lambda tick: 1 + 0j)
    assert not screen.predicts
    assert screen.play(2, lambda tick: 1 + 0j)[1].max() < 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.replace('"set"', '"eval"'),
        lambda text: text.replace("Velocity", "__proto__"),
        lambda text: text.replace('"tables":[]', '"tables":["nowhere"]'),
        lambda text: "[" * 100_000,
    ],
    ids=["node", "component", "table", "depth"],
)
def test_a_bad_tree_is_refused_and_play_goes_on(join, monkeypatch, spoil):
    offer = scene.offer

    def spoilt(*given):
        offered = offer(*given)
        return offered._replace(rules={name: spoil(text) for name, text in offered.rules.items()})

    monkeypatch.setattr(scene, "offer", spoilt)
    screen = join()
    assert not screen.predicts
    assert screen.play(2, lambda tick: 1 + 0j)[1][-50:].max() < 1


BOUNCING = """
class Ball(Component): pass
def bounce(_: Ball, at: Position, velocity: Velocity, look: Look):
    if at.x < {wall} + look.size: velocity.x = abs(velocity.x)
    if at.x > {wall} + 300: velocity.x = -abs(velocity.x)
def setup(mod):
    mod.add_rule(bounce)
    mod.on(Tap, lambda tap: world().add(tap.entity, Ball()))
"""


@pytest.mark.slow
@pytest.mark.parametrize("lag", [30, 150])
@pytest.mark.parametrize(("wall", "seconds_unseen"), [(0, 0.3), (150, 1.3)], ids=["edge", "inner"])
def test_a_bouncing_ball_is_not_drawn_through_a_wall(join, write, lag, wall, seconds_unseen):
    """A wall inside the map is the mod's secret until the ball has met one."""
    screen = join([write("ball.py", BOUNCING.format(wall=wall))], Conditions(lag=lag))
    here = screen.game.world
    here.add(screen.client.seat.entity, Position(200, 500))
    screen.browsers.run(0.5)
    ball = here.spawn(Position(wall + 290, 500), Velocity(-600, 0), Look(size=12))
    here.emit(Tap(ball, 0, 0))
    screen.browsers.run(seconds_unseen)
    drawn = []
    for _ in range(300):
        screen.browsers.step()
        drawn.append(screen.where_drawn(ball).real)
    assert wall + 12 - 6 < min(drawn) < wall + 30  # it goes 5 px in a tick
    assert max(drawn[150:]) < wall + 306


def test_a_bullet_that_has_bounced_is_still_drawn_where_it_hits(join, write):
    text = "def bounce(_: Bullet, at: Position, v: Velocity):\n  if at.x < 5: v.x = abs(v.x)"
    screen = join([write("bounce.py", text + "\ndef setup(mod): mod.add_rule(bounce)")])
    screen.game.world.add(screen.client.seat.entity, Position(300, 500))
    bullet, drawn = shoot(screen.game, 250 + 400j, -300), []
    screen.browsers.run(0.4)
    for _ in range(160):
        screen.browsers.step()
        drawn.append(screen.where_drawn(bullet).real)
    true = screen.game.world.get(bullet, Position).x + 2.5 * screen.lead
    assert drawn[-1] == pytest.approx(true, abs=1)


def test_a_player_who_wraps_round_is_never_drawn_in_between(join, write):
    text = "def wrap(at: Position, _: Player): at.x = 1700 + (at.x - 1700) % 300"
    screen = join([write("wrap.py", text + "\ndef setup(mod): mod.replace_system(Walls, wrap)")])
    steps = np.diff(screen.play(4, lambda tick: 1 + 0j)[0].real)
    assert (steps < 0).sum() > 3 and steps[steps < 0].max() < -280


def test_the_lead_grows_to_cover_a_link_that_stalls(join):
    steady, stalling = (
        join(conditions=Conditions(lag=40, stall=stall, stall_every=2)) for stall in (0, 120)
    )
    for screen in steady, stalling:
        screen.play(6)
    assert stalling.play(8)[1].max() < 0.1
    assert steady.lead < 12 < stalling.lead < 30


@only_phones
@pytest.mark.parametrize("seconds", [0.15, 1, 30], ids=["slow frame", "glance", "hidden tab"])
def test_a_phone_recovers_from_a_gap_in_its_frames(join, seconds):
    screen = join()
    screen.play(1)
    lead, screen.client.hidden = screen.lead, True
    screen.browsers.run(seconds)
    screen.client.hidden = False
    screen.play(0.9)
    assert screen.play(2)[1].max() < 0.1
    assert screen.lead == pytest.approx(lead, abs=3)


@only_phones
def test_a_phone_shows_a_hit_before_the_server_has_played_it(join):
    screen = join()
    status = screen.game.world.get(screen.client.seat.entity, Status)
    status.state = State.NORMAL
    shoot(screen.game, 1600 + 1800j, 200)
    for _ in range(150):
        screen.browsers.step()
        if screen.client.frame.hit:
            break
    assert screen.client.frame.hit and status.state == State.NORMAL
    shown = screen.shown[0]
    screen.browsers.run(0.3)
    assert screen.client.seat.death.tick == pytest.approx(shown, abs=2)


def test_a_client_is_sent_trees_and_no_secret_goes_with_them(write):
    text = """
        class Tuning(Settings):
            pull: float = 1
            password: str = "hunter2"
        def pull(velocity: Velocity, tuning: Tuning): velocity.y += tuning.pull
        def setup(mod):
            mod.add_settings(Tuning)
            mod.add_rule(pull)
    """
    with Harness([write("pull.py", text)], mode="race") as game:
        channel = game.open_channel(Conditions())
        for command in commands.Hello(messages.VERSION, "Ann"), commands.JoinRoom("ARENA"):
            channel.send(messages.encode(command))
        game.run(0.1)
        (text,) = (d for _, d in channel.poll(1) if isinstance(d, str) and '"scene"' in d)
    told = json.loads(text)["data"]
    assert told["predicted"] == ["Driving", "Movement", "pull", "Barriers"]
    assert list(told["rules"]) == told["predicted"] and told["tables"]
    assert not told["mods"][0]["predicted"], "a client needs no copy of the mod"
    assert "hunter2" not in text
