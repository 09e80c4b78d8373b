import os

import pytest
from pyglet.window import key
from support.driving import THUMB, way_to_turn
from support.phone import SIDEWAYS, UPRIGHT

RACES = [("meadow", UPRIGHT), ("downtown", SIDEWAYS), ("glacier", UPRIGHT)]


@pytest.mark.parametrize(("track", "size"), RACES if "SCREENSHOTS" in os.environ else RACES[:1])
def test_a_window_and_a_phone_finish_a_race_against_bots(
    start_server, desktop, new_phone, track, size
):
    server = start_server(settings="[race]\nlaps = 1\ncountdown_seconds = 3")
    phone = new_phone(size)
    phone.page.add_init_script(
        "localStorage['eraser.1.view'] = 'chase'"
    )  # quick enough to steer by
    phone.page.goto(server.url)
    phone.page.fill("#name", "Thumbs")
    phone.press("Race")
    phone.page.get_by_label("Track").select_option(track)
    for _ in range(4):
        phone.press("Add a bot")
    desktop.join(f"Keys@{server.place}/{phone.state('app.place.room.code')}")
    desktop.wait_for_screen("LobbyScreen")
    desktop.picture("race-lobby")
    phone.page.click("summary")
    phone.press("Colour 9")
    phone.press("Emblem 7")
    desktop.wait(lambda: desktop.session.style_of(1) == (8, 6))
    phone.picture("race-lobby")
    phone.page.evaluate(THUMB)
    phone.press("Start")
    desktop.wait(lambda: desktop.shows("Lap 1/1") and desktop.shows("Space: Turbo"))
    desktop.picture(f"{track}-grid")

    def drive_until(condition):
        def steer():
            if desktop.session.shown.playing:
                turn = way_to_turn(desktop.session.shown.world)
                desktop.hold(key.UP)
                desktop.hold(key.RIGHT, turn > 0.15)
                desktop.hold(key.LEFT, turn < -0.15)
            return condition()

        desktop.wait(steer, seconds=120)

    drive_until(lambda: desktop.session.shown.world.round_time > 5)
    desktop.hold(key.SPACE)
    desktop.picture(track)
    phone.picture(track)
    assert all(map(phone.shows, ("Place", "Lap", "km/h", "Turbo")))
    drive_until(lambda: desktop.screen == "ResultsScreen")

    results = desktop.session.place.room.results
    assert [":" in row.score for row in results] == [True] * 6, results
    desktop.wait(lambda: desktop.shows("Best laps"))
    assert {row.name for row in desktop.session.lobby.records} == {"Keys", "Thumbs"}
    phone.expect("Best laps")
    phone.expect("Your place: "), phone.expect("All-time records · Best laps")
    phone.expect("Wins in this room")
    desktop.picture("race-results")
    phone.picture("race-results")
