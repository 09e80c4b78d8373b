"""Every view of the desktop game, with long real names. One that is not visited here fails."""

import contextlib
import itertools

import pytest
import zxingcpp
from pyglet.window import key
from support.layout import LANGUAGES, NAMES
from support.native import NativePlayer, host_of
from support.programs import ROOT

from netcode.protocol import commands

LEAST_TARGET = 24  # A mouse needs less than a thumb.
SIZES = (800, 600), (1280, 720)


def overlap(a, b):
    across = min(a.right, b.right) - max(a.left, b.left)
    return across > 1 and min(a.top + a.height, b.top + b.height) - max(a.top, b.top) > 1


def holds(outer, inner):
    corners = complex(inner.left + 1, inner.top + 1), complex(inner.right - 1, inner.top + 1)
    return all(map(outer.holds, [*corners, complex(inner.left + 1, inner.top + inner.height - 1)]))


def faults_of(desktop):
    painter, boxes = desktop.window.painter, [w.box for w in desktop.window.current_view.widgets]
    for layer in painter.hud, painter.dialog, painter.notice:
        lines = desktop.lines[layer]
        for line in lines:
            if line.is_cut or not holds(layer.window, line.box):
                yield f'"{line.text}" is cut'
            if layer is painter.dialog:
                for box in boxes:
                    if overlap(box, line.box) and not holds(box, line.box):
                        yield f'"{line.text}" crosses the edge of a widget'
        for a, b in itertools.combinations(lines, 2):
            if overlap(a.box, b.box):
                yield f'"{a.text}" overlaps "{b.text}"'
    for box in boxes:
        if min(box.width, box.height) < LEAST_TARGET:
            yield f"{box} is too small"
    for a, b in itertools.combinations(boxes, 2):
        if overlap(a, b):
            yield f"{a} overlaps {b}"


def views(kind):
    return {each for child in kind.__subclasses__() for each in views(child)} or {kind.__name__}


@pytest.mark.timeout(400)
def test_every_view(desktop, start_server):
    from game.views.bases.screen import Screen

    faults, seen = {}, set()

    def look(screen, state=""):
        desktop.wait_for_screen(screen)
        seen.add(screen)
        for size in SIZES[::-1] if screen == "PlayScreen" else SIZES[:1]:
            desktop.resize(*size)
            for language in *LANGUAGES[1:], LANGUAGES[0]:
                desktop.window.translations.language = language
                desktop.frame()
                for fault in faults_of(desktop):
                    faults.setdefault(f"{screen} {state}: {fault}", (size, language))
        desktop.picture(f"layout-{screen}-{state}")

    look("StartScreen"), desktop.click("Controls"), look("ControlsScreen")
    desktop.press(key.ESCAPE), desktop.click("Race"), look("LobbyScreen", "solo")
    desktop.window.disconnect()

    settings = "[eraser]\nwidth = 400\nheight = 400\n[race]\ncountdown_seconds = 0"
    server = start_server(f"--mods={ROOT / 'examples' / 'mods' / 'quiz'}", settings=settings)
    desktop.join(f"{NAMES[0]}@{server.place}"), look("GameOverScreen")
    desktop.click("Full Rank"), desktop.wait(lambda: desktop.session.lobby.records)
    look("RankScreen")
    send = desktop.session.command
    send(commands.LeaveRoom()), look("RoomsScreen")
    desktop.window.current_view._list_games(), look("GamesScreen")  # noqa: SLF001
    send(commands.CreateRoom("race")), desktop.wait_for_screen("LobbyScreen")
    room = desktop.session.place.room.code
    with contextlib.ExitStack() as others:
        for name in NAMES[1:12]:
            others.enter_context(NativePlayer(server, name)).say("join-room", code=room)
        desktop.wait(lambda: len(desktop.session.names) == 12)
        for mode in "race", "paint", "football", "doodle", "quiz":
            send(commands.SetRoom(mode))
            desktop.wait(lambda mode=mode: desktop.session.place.room.mode == mode)
            look("LobbyScreen", mode)
            assert room in zxingcpp.read_barcode(desktop.pixels().astype("u1")).text
            send(commands.StartRound()), desktop.wait_for_screen("PlayScreen")
            shown = desktop.session.shown
            desktop.wait(lambda shown=shown: shown.board.players and shown.world.round_time > 0.3)
            look("PlayScreen", mode), desktop.press(key.ESCAPE), look("MenuScreen", mode)
            send(commands.StopRound(results=True)), look("ResultsScreen", mode)
            send(commands.StopRound())

    with host_of(server) as host:
        for crowd, kind in (2, "cup"), (60, "knockout"), (200, "cup"):
            plan = {"code": f"e{crowd}", "name": "Summer Games of Year Nine", "format": kind}
            rounds = [{"mode": "paint", "groups": "auto"}] * 2
            host.say("create-event", plan=plan | {"max_players": 200, "rounds": rounds})
            host.hear("place", lambda place, plan=plan: plan["code"] in str(place.get("event")))
            send(commands.JoinRoom(plan["code"])), desktop.wait_for_screen("EventScreen")
            host.say("fill-event", players=crowd)
            desktop.wait(lambda crowd=crowd: len(desktop.session.names) == crowd)
            entrants = desktop.session.place.event.entrants
            for entrant, name in zip(entrants[1:], NAMES[1:], strict=False):
                host.say("rename-entrant", id=entrant.id, nickname=name)
                host.hear("place", lambda place, name=name: name in str(place["event"]["entrants"]))
            look("EventScreen", f"{crowd}-lobby")
            host.say("game-start"), desktop.wait_for_screen("PlayScreen")
            host.say("end-round"), look("EventScreen", f"{crowd}-results")
            host.say("finish-event"), desktop.wait(lambda: desktop.shows("Final standings"))
            look("EventScreen", f"{crowd}-finished")
            send(commands.LeaveRoom()), desktop.wait_for_screen("RoomsScreen")
    assert seen == views(Screen)
    if faults:
        pytest.fail("\n".join(f"{fault} {at}" for fault, at in faults.items()), pytrace=False)
