"""Each piece of the kit, from a mod that is only on the server."""

import math
from pathlib import Path

import pytest
from support.games import ask, connect, party, place, room_of, where

from game import race
from game.api import respawn
from game.components import (
    Aim,
    Bar,
    Body,
    Boost,
    Bot,
    Lifetime,
    Line,
    Look,
    Picture,
    Position,
    Rectangle,
    Score,
    Speed,
    State,
    Status,
    Team,
    Text,
    Velocity,
    VisibleTo,
    Wall,
)
from game.engine.world.world import running
from game.modes.race.driving import Car
from netcode.protocol import commands
from server.testing import Sandbox
from server.testing.harness import Harness

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "mods"
YARD = """
def start(_):
    world().backdrop = Backdrop(1000, 1000)
def spawn(event):
    world().add(event.entity, Position(500, 500), Velocity(), Speed(300), Body())
def setup(mod):
    mod.add_mode("yard", {options})
    mod.on(RoundStart, start, mode="yard")
    mod.on(Spawn, spawn, mode="yard")
    add_physics(mod, "yard")
    {more}
"""


@pytest.fixture
def yard(write):
    def yard(options="", more="", **how):
        mod = write("yard.py", YARD.format(options=options, more=more))
        return Harness([mod], mode="yard", **how)

    return yard


def call(game, function, *arguments):
    running.append(game.world)
    try:
        return function(*arguments)
    finally:
        running.pop()


def texts(client):
    return sorted(client.world.columns(Text).text[client.world.rows(Text)])


@pytest.mark.parametrize(
    "shape",
    [Rectangle(40, 600), Line(0, -300, 0, 300, width=40), Look(size=20)],
    ids=["rectangle", "line", "circle"],
)
def test_a_wall_stops_a_player_on_their_own_screen_too(yard, shape):
    with yard() as game:
        game.world.spawn(Wall(), Position(700, 500), shape)
        ann = game.join(lag=150)
        ann.steer(1, 0)
        for _ in range(200):
            game.run(ticks=1)
            assert ann.world.get(ann.world.own, Position).x < 670.1
        assert where(ann) == pytest.approx(670 + 500j) and ann.mispredictions == 0


def test_bodies_trade_momentum_and_bounce_off_the_edge(yard):
    with yard() as game:
        light, heavy = (
            game.world.spawn(Position(x, 100), Velocity(speed, 0), Look(), Body(mass, bounce=1))
            for x, speed, mass in ((100, 400, 1), (200, 0, 3))
        )
        game.run(0.3)
        assert [game.world.get(e, Velocity).x for e in (light, heavy)] == pytest.approx([-200, 200])
        game.run(1)
        assert game.world.get(light, Velocity).x == pytest.approx(200)


def test_a_touch_is_reported_once_with_entities_and_again_after_parting(yard):
    count = "lambda player, wall: world().add(player, Score(world().get(player, Score).points + 1))"
    with yard(more=f"on_touch(mod, Player, Wall, {count})") as game:
        game.world.spawn(Wall(), Position(600, 500), Rectangle(20, 400))
        ann = game.join()
        for way, touches in (1, 1), (-1, 1), (1, 2):
            ann.steer(way, 0)
            game.run(0.6 if way < 0 else 1)
            assert ann.get(Score).points == touches
        assert ann.session.shown.hud_values() == {"score.any": 2}


def test_timers_and_lifetimes_keep_time_and_end_with_the_round(yard):
    with yard() as game:
        calls, here = [], game.world
        here.after(0.5, lambda: calls.append("once"))
        here.after(0.1, lambda: calls.append("never")).cancel()
        here.every(0.4, lambda: calls.append("again"))
        thing = here.spawn(Lifetime(1))
        game.run(ticks=119)
        assert calls == ["again", "once", "again"] and here.has(thing, Lifetime)
        here.end_round()
        game.run(2)
        assert len(calls) == 3 and not here.has(thing, Lifetime)


def test_a_running_timer_takes_up_the_saved_code(write):
    text = """
        def tick(): world().set_hud("word", "{}")
        def setup(mod): mod.on(RoundStart, lambda _: world().every(0.1, tick))
    """
    with Harness([write("ticking.py", text.format("old"))]) as game:
        write("ticking.py", text.format("new"))
        game.server.reload_mods()
        game.run(0.2)
        assert game.world.hud_of(None) == {"word": "new"}


def test_the_dead_can_come_back_in_a_round_that_would_have_ended(write):
    mod = write("again.py", "def setup(mod): mod.on(Death, lambda d: respawn(d.entity, after=1))")
    with Harness([mod], settings={"eraser": {"round_bullets": 0}}, endless=False) as game:
        ann, _ = game.join(), game.join("Bo")
        game.start()
        game.world.add(ann.entity, Score(7), Status(State.DEAD))
        game.run(0.8)
        assert not ann.alive and ann.session.shown.respawning and not ann.session.watching
        game.run(3)
        assert ann.alive and ann.get(Score).points == 7 and not game.results


def test_a_secret_reaches_only_its_owner_or_team(yard):
    with yard('teams={"A": "red", "B": "blue"}') as game:
        ann, bo, cy = (game.join(name) for name in ("Ann", "Bo", "Cy"))
        hers = game.world.spawn(Text("hers"), Position(500, 500), VisibleTo(ann.entity))
        game.world.spawn(Text("theirs"), Position(500, 500), VisibleTo(team=ann.get(Team).name))
        game.run(0.3)
        assert [texts(each) for each in (ann, bo, cy)] == [["hers", "theirs"], [], ["theirs"]]
        game.world.get(hers, VisibleTo).entity = bo.entity
        game.run(0.3)
        assert [texts(each) for each in (ann, bo)] == [["theirs"], ["hers"]]


def test_a_secret_follows_its_owner_into_their_next_life(yard):
    with yard() as game:
        ann = game.join()
        game.world.spawn(Text("spy"), Position(500, 500), VisibleTo(first := ann.entity))
        call(game, respawn, first)
        game.run(0.3)
        assert ann.entity != first and texts(ann) == ["spy"]


def test_teams_that_are_saved_into_a_running_game_reach_its_players(yard, write):
    with yard() as game:
        ann = game.join()
        options = 'teams={"A": "red", "B": "blue"}, bot=make_bot()'
        write("yard.py", YARD.format(options=options, more=""))
        game.server.reload_mods()
        assert (ann.get(Team).name, ann.get(Look).colour) == ("A", 0xFF0000)
        assert [seat.team for seat in game.match.seats.values()] == ["A", "B"]


def test_a_classic_client_is_sent_no_secret():
    with Harness(settings={"eraser": {"bullets": 0, "width": 300, "height": 300}}) as game:
        old, ann = connect(game, classic=True), connect(game, "Ann")
        game.run(0.3)
        assert len(old.world.rows(Status)) == 2
        game.world.add(ann.entity, VisibleTo())
        game.run(0.3)
        assert len(old.world.rows(Status)) == 1 and ann.world.own


def test_a_long_rectangle_is_sent_though_its_middle_is_out_of_view(yard):
    with yard() as game:
        ann = game.join()
        place(ann, 20, 20)
        game.world.spawn(Position(990, 20), Rectangle(1900, 10))
        game.run(0.3)
        assert len(ann.world.rows(Rectangle)) == 1


def test_aim_arrives(yard):
    with yard("controls=Controls(aim=True)") as game:
        ann = game.join(lag=50)
        ann.aim(-2.5)
        game.run(0.2)
        assert ann.get(Aim).angle == pytest.approx(-2.5, abs=1e-3)


def test_each_answers_a_question_once_and_a_late_answer_is_lost(yard):
    note = "lambda a: world().set_hud('said', world().hud_of(None).get('said', '') + a.text)"
    with yard(more=f"mod.on(Answer, {note})") as game:
        ann, bo = game.join(), game.join("Bo", lag=200)
        game.world.ask("Which?", ["a", "b"])
        game.world.ask("Yours?", ["c"], bo.entity)
        game.run(0.4)
        assert (ann.question, bo.question) == ("Which?", "Yours?")
        for index in 5, -1, 1, 0:
            ann.answer(index)
        bo.answer(0)
        game.world.ask(None, entity=bo.entity)
        game.run(0.5)
        assert ann.hud == {"said": "b"} and ann.session.shown.hud.question.picked == 1


@pytest.mark.parametrize(
    ("urge", "nearer"), [("chase(Bar)", True), ("flee(Bar, within=900)", False)]
)
def test_a_bot_chases_or_flees(yard, urge, nearer):
    with yard(f"bot=make_bot({urge}, wander(0.2))", bots=1) as game:
        game.world.spawn(Bar(), Position(700, 500))
        game.run(0.7)
        [bot] = game.world.entities(game.world.rows(Bot, Speed))
        moved = game.world.get(bot, Position).x - 500
        assert moved > 100 if nearer else moved < -100


def test_race_gives_points_and_progress_and_a_boost_is_predicted():
    with Harness(mode="race", settings={"race": {"countdown_seconds": 0}}) as game:
        ann = game.join(lag=100)
        ann.steer(0, -1)
        game.run(0.6)
        middle = call(game, race.track_point, call(game, race.progress, ann.entity))
        assert abs(where(ann) - complex(middle.x, middle.y)) == pytest.approx(
            abs(ann.get(Car).across), abs=2
        )
        call(game, race.boost, ann.entity, 0.2, 1.2)
        game.run(0.4)
        corrected = ann.mispredictions
        game.run(0.7)
        assert math.hypot(ann.get(Velocity).x, ann.get(Velocity).y) < 110
        game.run(0.4)
        assert math.hypot(ann.get(Velocity).x, ann.get(Velocity).y) > 180
        assert ann.mispredictions == corrected


def test_an_optional_mod_is_off_until_a_rooms_owner_switches_it_on():
    with Harness([EXAMPLES / "bananas"]) as game:
        game.server.services.modes.catalog.optional["bananas"] = False  # as on a real server
        [ann] = party(game, "race", "Ann")
        assert "bananas" not in game.room.setup.choices
        for switch in "off", "on":
            assert room_of(ann).choices["bananas"] == switch
            ask(game, ann, commands.StartRound())
            game.run(2.5)
            assert len(ann.world.rows(Picture)) == (switch == "on")
            ask(game, ann, commands.StopRound())
            ask(game, ann, commands.SetRoom(choices={"bananas": "on"}))


def test_a_peel_slows_a_car_and_its_laps_set_no_record():
    with Harness([EXAMPLES / "bananas"], mode="race", endless=False) as game:
        ann = game.join()
        game.start()
        game.run(2.1)
        [peel] = game.world.entities(game.world.rows(Picture))
        game.world.add(peel, ann.get(Position))
        game.world.record_time(ann.entity, 9.0, "track")
        game.run(0.1)
        assert ann.get(Boost).factor < 1 and game.records_of(game.room) == ()


def test_the_shooter_has_aim_health_respawn_a_picture_and_a_sound(write):
    still = write("still.py", "def setup(mod): mod.remove_system('Urges')")
    with Sandbox([EXAMPLES / "shooter", still], mode="shooter", endless=False) as game:
        ann, bo = game.join("Ann"), game.join("Bo")
        game.start()
        for bot in game.world.entities(game.world.rows(Bot)):
            game.world.add(bot, Position(1100, 1100))
        place(ann, 50, 50)
        place(bo, 50, 250)
        ann.aim(math.pi / 2)
        game.run(0.1)
        ann.steer(0, 0, buttons=1)
        game.run_until(lambda: not bo.alive, 2)
        assert ann.get(Score).points == 1 and "pew.wav" in ann.sounds and not bo.sounds
        assert ann.world.get(ann.world.own, Picture).name == "ship.png"
        game.run_until(lambda: bo.alive, 2.1)
        assert bo.get(Bar).share == 1
