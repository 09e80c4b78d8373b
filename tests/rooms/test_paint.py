import json
import urllib.error
import urllib.request

import pytest
from support.ballgame import BallGamePlayer

from game.api import player_emblem
from game.components import Look
from game.modes.paint.mode import CELL, COUNTDOWN_SECONDS, Button
from server.testing import Sandbox


def paint_room(bots=0, **paint):
    return Sandbox(mode="paint", endless=False, bots=bots, settings={"paint": paint})


def tap(client, number):
    client.tap((number % 5 + 0.5) * CELL, (number // 5 + 0.5) * CELL)


def owners(game):
    return game.world.columns(Button).owner[game.world.rows(Button)].tolist()


def test_buttons_are_painted_and_stolen_and_a_tie_is_shared():
    with paint_room(round_seconds=2) as game:
        ann, bo, _ = (game.join(name) for name in ("Ann", "Bo", "Cy"))
        game.start()
        tap(ann, 9)
        game.run(COUNTDOWN_SECONDS)
        assert owners(game) == [0] * 20
        for client, number in ((ann, 0), (ann, 1), (bo, 1)):
            tap(client, number)
            game.run(0.3)
        assert owners(game)[:3] == [1, 2, 0]
        assert ann.hud == {"hud.buttons": 1}
        shapes = ann.world.columns(Look).shape[ann.world.rows(Look)]
        assert player_emblem(2) in shapes
        game.run_until(lambda: game.results)
        results = sorted((row.place, row.name, row.score) for row in game.results)
        assert results == [(1, "Ann", 1), (1, "Bo", 1), (3, "Cy", 0)]


def test_a_script_taps_no_faster_than_fingers():
    with paint_room(buttons=25) as game:
        ann = game.join()
        game.start()
        game.run(COUNTDOWN_SECONDS)
        for _ in range(120):
            tap(ann, owners(game).count(1))
            game.run(ticks=1)
        assert owners(game).count(1) in (10, 11)


def test_bots_play_a_round_to_its_end():
    with paint_room(bots=3, round_seconds=10) as game:
        game.start()
        game.run_until(lambda: game.results)
        assert sum(row.score for row in game.results) == 20


def test_ball_game_pages_make_a_room_play_at_once_and_free_their_seats(start_server):
    server = start_server()
    with BallGamePlayer(server) as red, BallGamePlayer(server) as green:
        red.say("create")
        made = red.hear("create")["game"]
        assert (made["balls"], made["clients"]) == (20, [])
        green.say("join", gameId="oops")
        assert green.hear("error")["reasonKey"] == "ERR_ROOM_NOT_FOUND"
        for page in (red, green):
            page.say("join", gameId=made["id"])
            page.hear("join")
        green.say("play", gameId=made["id"], ballId=7, color="Red", clientId=red.id)
        game = red.hear("update", lambda update: update["game"]["state"]["7"])["game"]
        assert game["state"]["7"] == game["states"]["7"] == "Green"
        green.__exit__()
        game = red.hear("join", lambda join: len(join["game"]["clients"]) == 1)["game"]
        assert game["state"]["7"] == ""

        with urllib.request.urlopen(f"{server.url}/rooms/{made['id'].lower()}") as answer:
            facts = {"code": made["id"], "mode": "paint", "phase": "playing", "players": 1}
            assert facts.items() <= json.load(answer).items()
            assert "default-src 'self'" in answer.headers["Content-Security-Policy"]
    with pytest.raises(urllib.error.HTTPError, match="404"):
        urllib.request.urlopen(f"{server.url}/rooms/AAAA")
