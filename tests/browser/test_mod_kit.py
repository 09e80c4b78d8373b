"""Football and the example mods, on a phone, a desktop and the projector."""

import io
import math

import numpy as np
import pytest
from PIL import Image
from pyglet.window import key
from support.phone import SIDEWAYS, UPRIGHT
from support.programs import ROOT

from game.components import Aim

MODS = f"--mods={ROOT / 'examples' / 'mods'}"
OWN = "app.play.match?.own?.parts"
MARKS = """
from game.api import *
from game.components import *
def start(_):
    world().backdrop = Backdrop(600, 600, grid=0, camera="whole")
    world().spawn(Position(100, 100), Look(size=60), Picture("flag.png"))
    world().spawn(Position(300, 100), Look(size=60, colour="yellow"), Picture("gone.png"))
    world().spawn(Position(500, 100), Rectangle(100, 60, "cyan"), Heading(0.5))
    world().spawn(Position(100, 300), Line(width=30, colour="blue"))
    world().spawn(Position(400, 300), Ring(60, "lime", 0.75), Bar(0.5, "lime"))
    world().spawn(Position(300, 480), Text("A long line of words that must be wrapped", 40, "red"))
    Look().color = 1
def setup(mod):
    mod.add_files("flag.png")
    mod.add_mode("marks", controls=Controls(buttons=("One", "Two")))
    mod.on(RoundStart, start, mode="marks")
"""


def open_room(phone, server, mode):
    phone.page.goto(server.url)
    phone.page.fill("#name", "Ann")
    phone.press(mode)
    phone.wait("app.place.room")
    return phone.state("app.place.room.code")


def count(pixels, colour):
    return (abs(pixels[..., :3] - colour).max(axis=-1) < 60).sum()


def test_pictures_and_marks_show_everywhere_and_the_host_hears_of_a_slip(
    start_server, new_phone, desktop, tmp_path
):
    (tmp_path / "marks.py").write_text(MARKS)
    Image.new("RGB", (40, 20), "magenta").save(tmp_path / "flag.png")
    server = start_server(f"--mods={tmp_path / 'marks.py'}", "--mode=marks", "--watch-mods")
    phone, host = new_phone(), new_phone((1280, 720), touch=False)
    phone.enter(server.url, "Ann", "arena")
    desktop.join(f"Desk@{server.place}")
    desktop.wait_for_screen("PlayScreen")

    def on_the_phone():
        return np.asarray(Image.open(io.BytesIO(phone.page.screenshot()))).astype(int)

    for pixels in on_the_phone, desktop.pixels:
        desktop.wait(lambda pixels=pixels: count(pixels(), (255, 0, 255)) > 2000)
        for colour in (255, 255, 0), (0, 255, 255), (0, 0, 255), (0, 255, 0), (255, 0, 0):
            assert count(pixels(), colour) > 300, colour
    assert desktop.shows("A long line") and not any(
        "wrapped" in t and "long" in t for t, *_ in desktop.texts
    )
    one, two = (phone.page.get_by_text(name).bounding_box()["x"] for name in ("One", "Two"))
    assert one < two
    for screen in phone, desktop:
        screen.picture("marks")

    Image.new("RGB", (40, 40), (255, 128, 0)).save(tmp_path / "flag.png")
    for pixels in on_the_phone, desktop.pixels:
        desktop.wait(lambda pixels=pixels: count(pixels(), (255, 128, 0)) > 4000)

    host.page.goto(f"{server.url}/host")
    host.page.fill("#password", server.password)
    host.press("Log in")
    host.expect('marks.py, line 12: Look has no field "color"')
    host.picture("host-problems")
    assert not phone.shows("color")


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_football_is_played_with_one_thumb_to_a_result(start_server, new_phone, desktop, size):
    server, phone = (
        start_server(settings="[football]\nround_seconds = 6"),
        new_phone(size, density=2),
    )
    code = open_room(phone, server, "Football")
    desktop.join(f"Desk@{server.place}/{code}")
    desktop.click("Change team")
    phone.wait("app.place.room.teams[0].members.length === 2")
    phone.press("Join")
    phone.wait("app.place.room.teams[1].members[0] === 1")
    for screen in phone, desktop:
        screen.picture("football-lobby")
    phone.press("Start")
    phone.wait(f"{OWN}?.Position.y < 500")
    phone.fingers((100, 200))
    phone.fingers((100, 260) if size == UPRIGHT else (40, 200), kind="touchMove")  # It is turned.
    desktop.wait(lambda: phone.state(f"{OWN}.Position.y > 480"))
    for screen in phone, desktop:
        screen.picture("football")
    desktop.wait_for_screen("ResultsScreen")
    phone.wait("app.place.room.phase === 'results'")
    title = phone.page.inner_text("h1")
    assert "–" in title and desktop.shows(title)
    for screen in phone, desktop:
        screen.picture("football-results")


def test_a_second_thumb_and_a_mouse_aim_and_fire(start_server, new_phone, desktop):
    server, phone = start_server(MODS, "--mode=shooter"), new_phone(SIDEWAYS)
    phone.enter(server.url, "Ann", "arena")
    phone.expect("on the right to aim")
    phone.fingers((100, 200), (700, 200))
    phone.fingers((140, 200), (700, 140), kind="touchMove")
    phone.wait(f"Math.abs({OWN}.Aim.angle + Math.PI / 2) < 0.01 && {OWN}.Velocity.x > 100")
    phone.wait("[...app.play.match.entities.values()].some((e) => e.parts.Look?.shape === 1)")
    phone.picture("shooter")

    desktop.join(f"Desk@{server.place}")
    desktop.wait_for_screen("PlayScreen")
    desktop.point(400, 500)
    desktop.hold(key.SPACE)

    def aim():
        here = desktop.session.shown.world
        return here.get(here.own, Aim).angle

    desktop.wait(lambda: abs(aim() - math.pi / 2) < 0.02)
    desktop.wait(lambda: "pew.wav" in desktop.window.connection.downloads.ready)
    desktop.window.play_sound("pew.wav")
    desktop.picture("shooter")


def test_a_quiz_is_answered_with_buttons_and_shown_on_the_projector(
    start_server, new_phone, desktop, tmp_path
):
    (event := tmp_path / "quiz.toml").write_text(
        'code = "Q"\nname = "Q"\n[[rounds]]\nmode = "quiz"'
    )
    server = start_server(MODS, f"--event={event}")
    phone, screen, host = new_phone(), *(new_phone((1280, 720), touch=False) for _ in "ab")
    phone.enter(server.url, "Ann", "Q")
    desktop.join(f"Desk@{server.place}/Q")
    desktop.wait(lambda: desktop.shows("You are in!"))
    screen.page.goto(f"{server.url}/screen?event=Q")
    host.page.goto(f"{server.url}/host")
    host.page.fill("#password", server.password)
    host.press("Log in")
    host.page.get_by_label("Event").select_option("Q")
    host.expect("Desk")
    host.press("Start")
    desktop.wait(lambda: desktop.session.shown.hud.question and desktop.screen == "PlayScreen")
    question = desktop.session.shown.hud.question
    phone.press(question.answers[0])
    phone.page.wait_for_selector(".answers .primary:disabled")
    screen.expect(question.text)
    for each, name in (phone, "quiz"), (screen, "screen-quiz"), (desktop, "quiz"):
        each.picture(name)
    desktop.click(f"2.  {question.answers[1]}")
    desktop.wait(lambda: not desktop.session.shown.hud.question, seconds=5)


def test_the_desktop_lists_every_game(start_server, desktop):
    desktop.join(f"Desk@{start_server(MODS).place}")
    desktop.wait_for_screen("PlayScreen")
    desktop.press(key.ESCAPE)
    desktop.click("Rooms and other games")
    desktop.click("All games")
    desktop.click(desktop.wait(lambda: next((t for t, *_ in desktop.texts if "→" in t), None)))
    desktop.click("Tag")
    desktop.wait_for_screen("LobbyScreen")
