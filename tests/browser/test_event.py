import os

import pytest
from playwright.sync_api import expect

from game.client.connection import Connection
from game.client.net.address import parse_address

QUICK = "[race]\ncountdown_seconds = 1\n[paint]\nround_seconds = 60"


@pytest.mark.timeout(400)
def test_a_mixed_event_is_run_from_the_console(start_server, new_phone, desktop):
    server = start_server(settings=QUICK)
    host, screen = new_phone((1280, 900), touch=False), new_phone((1280, 720), touch=False)
    phone = new_phone()
    host.page.on("dialog", lambda dialog: dialog.accept("=1+1"))
    host.page.goto(f"{server.url}/host")
    for password, outcome in (("guess", "not the password"), (server.password, "花錢的凱子")):
        host.page.fill("#password", password)
        host.press("Log in")
        host.expect(outcome)
    screen.page.goto(server.url + host.page.get_attribute("nav a", "href"))
    screen.expect("pipeline-of-richer-pay")
    screen.picture("screen-empty")

    host.press("New event")
    host.page.get_by_label("Name").fill("Club night")
    code = host.page.get_by_label("Code").input_value()
    for number, game in enumerate(("eraser", "paint", "race")):
        host.page.get_by_role("combobox", name="Game").nth(number).select_option(game)
    host.picture("host-new")
    host.press("Create")
    screen.expect(code)
    phone.enter(f"{server.url}/?room={code}", "小明")
    phone.expect("You are in!")
    desktop.join(f"Desk@{server.place}/{code}")
    desktop.wait(lambda: desktop.shows("You are in!"))
    host.press("Rename Desk")
    host.page.fill("#players", "60" if "SCREENSHOTS" in os.environ else "8")
    host.press("Fill with bots")
    screen.expect("[bot] Hinge")
    desktop.wait(lambda: desktop.shows("[bot] Hinge") and desktop.shows("=1+1"))
    for page, name in ((screen, "screen"), (host, "host"), (phone, "event"), (desktop, "event")):
        page.picture(f"{name}-lobby")

    # As after a crash: nothing says goodbye, and the same address is typed again.
    desktop.window.connection.session.command = lambda command: None
    typed = f"Desk@{server.place}"
    desktop.window.connect(Connection(parse_address(typed), desktop.window.options), typed)
    desktop.wait(lambda: desktop.session and desktop.session.place.entrant == 2)

    for number, start in enumerate(("Start", "Next round", "Next round"), 1):
        host.press(start)
        screen.expect(f"Round {number} of 3")
        screen.wait("app.monitor?.match?.newest > app.monitor?.match?.scene.begins + 240")
        phone.wait("app.play.match?.newest")
        desktop.wait(lambda: desktop.screen == "PlayScreen")
        screen.picture(f"screen-round-{number}")
        desktop.picture(f"event-round-{number}")
        host.press("End the round")
        host.expect("The round is over" if number < 3 else "Final standings")
        desktop.wait(lambda: desktop.screen == "EventScreen")
        screen.expect("Next: " if number < 3 else "Final standings")
        for page, name in (
            (screen, "screen"),
            (host, "host"),
            (phone, "event"),
            (desktop, "event"),
        ):
            page.picture(f"{name}-after-{number}")

    phone.expect("Your place: ")
    desktop.wait(lambda: desktop.shows("Your place: "))
    expect(screen.page.locator(".podium .first")).to_contain_text("1")
    with host.page.expect_download() as download:
        host.press("Results as CSV")
    text = download.value.path().read_bytes()
    assert text.startswith(b"\xef\xbb\xbfPlace,")
    assert ",小明,".encode() in text
    assert b",'=1+1," in text
