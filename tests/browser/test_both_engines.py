"""The main paths, in WebKit as in Chromium."""

import contextlib

import pytest
from support.phone import UPRIGHT
from support.webkit import WebKitPhone

OWN = "app.play.match?.own"


@pytest.fixture(params=["chromium", "webkit"])
def new_page(request):
    if request.param == "chromium":
        new_phone = request.getfixturevalue("new_phone")
        yield lambda size=UPRIGHT: new_phone(size, touch=False, fps=30)
        return
    request.getfixturevalue("desktop")  # a display, which lasts only while it has a window
    pages = []
    with contextlib.ExitStack() as cleanup:

        def open_page(size=UPRIGHT):
            pages.append(cleanup.enter_context(contextlib.closing(WebKitPhone(size))))
            return pages[-1]

        yield open_page
        assert [error for page in pages for error in page.errors] == []


def test_the_arena_and_a_race_in_perspective_are_played_and_predicted(start_server, new_page):
    server = start_server(
        settings="[eraser]\nprotection_seconds = 600\n[race]\ncountdown_seconds = 1"
    )
    page = new_page()
    page.goto(f"{server.url}/?room=arena")
    page.fill("#name", "Ann")
    page.press("Join")
    page.wait(f"{OWN} && app.play.match.prediction")
    page.hold("KeyW")
    page.wait(f"{OWN}.parts.Velocity.y < -300")
    page.picture("arena")
    for label in "Menu", "Leave", "Race", "Add a bot":
        page.press(label)
    page.choose("Track", "downtown")
    page.wait("app.place.room.choices.track === 'downtown'")
    page.picture("lobby")
    page.press("Start")
    page.wait(f"{OWN}?.parts.Car && !document.getElementById('solids').hidden")
    page.hold("ArrowUp")
    page.hold("KeyC")
    page.wait(f"{OWN}.parts.Car.gate > 2 && {OWN}.parts.Input?.buttons === 2")
    page.picture("race")
    for label in "Menu", "End the round":
        page.press(label)
    page.expect("Rematch")
    page.expect("Race · Time")


def test_a_cup_is_run_from_the_console_to_the_projectors_table(start_server, new_page):
    server = start_server()
    host, screen = new_page((1000, 700)), new_page((1000, 600))
    host.goto(f"{server.url}/host#{server.password}")
    host.wait("app.overview")
    screen.goto(server.url + host.state("document.querySelector('nav a').getAttribute('href')"))
    host.press("Ready-made cup")
    screen.expect("Party Cup")
    host.fill("#players", "4")
    host.press("Fill with bots")
    screen.expect("[bot] Fuse")
    host.state("void (window.confirm = () => true)")
    host.press("Start")
    screen.wait("app.monitor?.match?.newest")
    host.press("End the round")
    screen.expect("Next: Round 2 of 6")
    screen.expect("[bot] Fuse")
    screen.picture("table")
    assert host.state("location.hash") == ""
