"""Games of turns, their questions, and drawing."""

import pytest
from support.events import Page

from game.engine.mods.problems import ModProblems
from netcode.protocol import commands
from netcode.protocol.drawing import MOST_POINTS_EACH
from server.testing.harness import Harness

SETUP = """
def show(key, value):
    world().set_hud(key, str(value))
def setup(mod):
    mod.add_mode("turns", controls=Controls(stick=False, taps=True))
    add_script(mod, play)
"""
VOTE = """
async def play():
    answers = await ask_everyone("A name?", seconds=10)
    votes = await ask_everyone("The best?", choices=answers.values(), seconds=5)
    await wait(1)
    for player, answer in answers.items():
        world().get(player, Score).points += list(votes.values()).count(answer)
        show(name_of(player), answer)
"""
TURNS = """
async def play():
    for player in players() * 2:
        with turn_of(player, seconds=8) as turn:
            world().add(player, Pen())
            tap = await wait_for(Tap, player)
            world().get(player, Score).points += round(tap.x)
        world().remove(player, Pen)
        show("last", (name_of(player), turn.finished, turn.skipped))
"""


@pytest.fixture
def play(write):
    games = []

    def play(script, names=("Ann", "Bo", "Cy"), **options):
        mod = write("turns.py", script + SETUP)
        games.append(game := Harness([mod], mode="turns", **{"endless": False} | options))
        clients = [game.join(name) for name in names]
        if not game.room.match:
            game.start()
        game.run(0.3)
        return game, *clients

    yield play
    for game in games:
        game.close()


def scores(game):
    game.run_until(lambda: game.results, 60)
    return {row.name: row.score for row in game.results}


def whose_turn(clients):
    return next(each for each in clients if each.session.name == clients[0].whose_turn)


def test_typed_answers_become_a_ballot_and_nobody_waits_for_a_leaver(play):
    game, ann, bo, cy = play(VOTE)
    ann.answer("  مدرسة \u202e 學校 "), bo.answer("Zoo"), bo.answer("Again")
    game.run(0.3)
    assert ann.question == "A name?" and bo.session.shown.hud.question.entered == "Zoo"
    game.leave(cy)
    game.run(0.3)
    assert ann.choices == ("مدرسة 學校", "Zoo")
    ann.answer(1), bo.answer(1)
    game.run(0.3)
    assert ann.question is None
    game.leave(ann)  # while the script still has her in a dict
    assert scores(game) == {"Ann": 0, "Bo": 2, "Cy": 0}


def test_a_question_that_nobody_answers_ends_on_time(play):
    game, ann, *_ = play(VOTE)
    assert ann.session.shown.hud.due == pytest.approx(1200, abs=3)
    game.run_until(lambda: ann.question is None, 10)
    assert set(scores(game).values()) == {0}


@pytest.mark.parametrize(
    ("typed", "is_refused"),
    [("what the FUCK", True), ("s h i t", True), ("the pen is blue", False), ("Scunthorpe", False)],
)
def test_the_word_filter_refuses_an_answer_and_leaves_the_question_open(play, typed, is_refused):
    game, ann, *_ = play(VOTE)
    ann.answer(typed)
    game.run(0.3)
    assert [each.key for each in ann.session.refusals] == ["ERR_ANSWER_REFUSED"] * is_refused
    assert (ann.session.shown.hud.question.picked is None) == is_refused


def test_a_private_question_has_30_choices_and_gives_back_their_values(play):
    script = """
async def play():
    ann = next(each for each in players() if name_of(each) == "Ann")
    show("got", await ask_player(ann, "Which?", {f"No. {n}": n * 10 for n in range(30)}))
    await wait(5)
"""
    game, ann, bo, _ = play(script)
    assert (len(ann.choices), bo.question) == (30, None)
    ann.answer(29)
    game.run(0.3)
    assert ann.hud == {"got": "290"}


def test_a_turn_ends_by_a_move_by_time_by_leaving_and_by_the_host(play):
    game, *clients = play(TURNS)
    first = whose_turn(clients)
    for client in sorted(clients, key=lambda each: each is first):
        client.tap(5 if client is first else 100, 0)
        game.run(0.2)
    second = whose_turn(clients)
    assert first.hud["last"] == str((first.session.name, True, False)) and second is not first
    game.run(8)
    assert first.hud["last"] == str((second.session.name, False, False))
    game.leave(third := whose_turn(clients))
    game.run(0.3)
    assert first.hud["last"] == str((third.session.name, False, False))

    turn = first.session.shown.hud.turn.number
    host, guest = Page.of_host(game), Page(game, "Guest", game.room.code)
    host.ask("watch-room", code=game.room.code)
    assert guest.ask("skip", turn=turn) == "ERR_PERMISSION_DENY"
    host.ask("skip", turn=turn), host.ask("skip", turn=turn)
    assert first.hud["last"] == str((first.session.name, False, True))
    assert first.whose_turn == second.session.name
    assert scores(game)[first.session.name] == 5


def test_strokes_are_seen_as_they_grow_and_by_a_latecomer_and_can_be_undone(play):
    game, *clients = play(TURNS)
    artist = whose_turn(clients)
    other = next(each for each in clients if each is not artist)
    line = [(10 + 4 * n, 20) for n in range(100)]
    artist.draw(*line), artist.draw((7, 7)), other.draw((1, 1))
    game.run(0.15)
    assert artist.strokes == [line, [(7, 7)]] and 0 < len(other.strokes[0]) < 100
    game.run(4)
    late = game.join("Late")
    assert other.strokes == late.strokes == artist.strokes == [line, [(7, 7)]]
    artist.session.command(undo := artist.session.shown.sketch.undo(artist.session.player_id))
    artist.session.command(undo)
    game.run(0.2)
    assert other.strokes == artist.strokes == [line]


def test_the_host_wipes_a_drawing_even_in_a_pause_and_late_strokes_stay_out(play):
    game, *clients = play(TURNS)
    artist, host = whose_turn(clients), Page.of_host(game)
    artist.draw((1, 1), (50, 50))
    host.ask("watch-room", code=game.room.code)
    host.ask("set-controls", paused=True)
    host.ask("skip", sheet=0)
    assert [each.strokes for each in clients] == [[], [], []]
    host.ask("set-controls", paused=False, settle=3.5)
    artist.session.command(commands.Draw(0, 9, points=[(3, 3)]))
    artist.draw((8, 8))
    game.run(0.3)
    assert clients[0].strokes == clients[1].strokes == [[(8, 8)]]


def test_a_drawing_has_limits_of_rate_and_size(play):
    game, ann = play("async def play(): world().add(players()[0], Pen()); await wait(99)", ["Ann"])
    piece, refusals = commands.Draw(0, 1, points=[(1, 1)] * 30), set()
    for _ in range(1100):
        ann.session.command(piece)
        game.run(ticks=2)
        refusals |= {each.key for each in ann.session.refusals}
    assert refusals == {"ERR_TOO_FAST", "ERR_NO_INK"}
    assert 0.9 * MOST_POINTS_EACH < len(ann.strokes[0]) <= MOST_POINTS_EACH


def test_a_script_that_fails_ends_its_round_and_names_its_line(play):
    with ModProblems() as problems:
        game, *_ = play("async def play():\n    await wait(1)\n    1 / 0", strict=False)
        assert len(scores(game)) == 3
    assert "turns.py, line 4: ZeroDivisionError" in problems.take()[-1]


def test_a_saved_script_begins_anew_and_the_old_one_is_closed_in_its_own_world(play, write):
    script = "async def play():\n  try: show('v', {}); await wait(99)\n  finally: show('old', {})"
    game, ann = play(script.format(1, 1), ["Ann"], endless=True)
    write("turns.py", script.format(2, 2) + SETUP)
    game.server.reload_mods()
    game.run(0.5)
    assert ann.hud == {"v": "2", "old": "1"}


@pytest.mark.parametrize(
    ("script", "note"),
    [
        ("async def play(): wait(1)", "line 2: wait does nothing without await"),
        ("async def play(): turn_of(players()[0])", "Write with turn_of(player):"),
        ("import asyncio\nasync def play(): await asyncio.sleep(1)", "await wait(1)"),
        ("async def play(): await ask_everyone('Why?', 20)", "write seconds=20"),
        ("async def play(): await ask_player('Why?', ['a'])", "give a player from players()"),
        ("async def play(): await wait_for(Tap, 10)", "wait_for(Tap, seconds=10)"),
        ("async def play(): world().after(1, play)", "a timer takes a plain def"),
        ("async def play(): world().remember('a', {1: 2})", "come back as texts"),
        ("async def play(): world().load_level('#', {'#': TileKind('', True)})", "solid=True"),
        ("async def play(): world().load_level('.', {}).tile(0, 0).solid = 1", "'solid'"),
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_a_slip_in_a_script_gets_its_fix(play, script, note):
    with ModProblems() as problems:
        play(script, ["Ann"], strict=False)
    assert note in " ".join(problems.take())


def test_a_question_lasts_its_turn_and_then_gives_none(play):
    script = """
async def play():
    for player in players():
        with turn_of(player, seconds=40) as turn:
            while True:
                word = await ask_player(player, "A word?")
        show(name_of(player), (word, round(world().time), turn.finished))
    await wait(5)
"""
    game, ann = play(script, ["Ann"])
    ann.answer("first")
    game.run(41)
    assert ann.hud == {"Ann": "(None, 40, False)"}


def test_a_loop_over_the_players_ends_when_all_have_left(play):
    script = """
async def play():
    while True:
        for player in players():
            await wait(1)
"""
    game, ann = play(script, ["Ann"], endless=True)
    began = game.world.round_began
    game.leave(ann)
    game.run(5)
    assert game.world.round_began > began
