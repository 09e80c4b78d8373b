import csv
import io
import os

import pytest
from playwright.sync_api import expect
from support.boomcar import DEFAULT_CODE
from support.console import console, log_in, projector
from support.native import NativePlayer
from support.programs import wait_for

QUICK = "[race]\ncountdown_seconds = 1"
# Names that are cut short or off the screen.
FLAWS = """(() => {
  const all = [...document.querySelectorAll("#page li, #page li *, #page h2")];
  const outside = (box) => box.right > innerWidth || box.bottom > innerHeight || box.left < 0;
  const isCut = (node) => node.scrollWidth > node.clientWidth + 1 && node.clientWidth;
  const flawed = (node) => isCut(node) || outside(node.getBoundingClientRect());
  return all.filter(flawed).map((node) => node.textContent);
})()"""


def table_on(page, selector):
    return page.state(
        f"""[...document.querySelectorAll("{selector} li.moved")].map((row) =>
            [".place", ".name", ".points"].map((part) => row.querySelector(part).textContent))"""
    )


@pytest.mark.timeout(400)
def test_a_cup_survives_a_kill_and_phones_projector_and_csv_agree(start_server, new_phone):
    server = start_server(settings=QUICK)
    host = console(new_phone, server)
    screen = projector(new_phone, server.url + host.page.get_attribute("nav a", "href"))
    host.press("New event")
    host.page.get_by_label("Name").fill("Class cup")
    host.page.get_by_label("Format").select_option("cup")
    for number, game in enumerate(("paint", "football", "race")):
        host.page.get_by_role("combobox", name="Game").nth(number).select_option(game)
    host.press("Rooms and players")
    # As after a while in another of the browser's tabs. The list comes again with the login.
    host.state("(app.events = [], app.connection.open())")
    host.wait("app.events.length")
    host.press("Event")
    code = host.page.get_by_label("Code").input_value()
    host.picture("cup-planner")
    host.press("Create")
    screen.expect("Class cup")
    ann, late = new_phone(), new_phone()
    ann.enter(f"{server.url}/?room={code}", "Ann")
    ann.expect("You are in!")
    host.page.fill("#players", "7")
    host.press("Fill with bots")

    for number, start in enumerate(("Start", "Next round", "Next round"), 1):
        host.press(start)
        ann.wait("app.play.match?.newest > app.play.match?.scene.begins + 180")
        if number == 1:
            late.enter(f"{server.url}/?room={code}", "Late")
            late.wait("app.place.entrant && !app.place.seat")
        if number == 2:
            before = screen.state("app.connection.token")
            server.kill()
            server = start_server(f"--port={server.port}", settings=QUICK)
            log_in(host, server)
            screen.wait(f"app.connection.token !== '{before}'")
            screen.expect("Next: Round 2 of 3")
            late.expect("You play from the next round")
            host.press(start)
            late.wait("app.place.seat && app.play.match?.newest")
            host.press("Pause all play")
            ann.expect("The host has paused the game")
            ann.picture("cup-paused")
            screen.picture("cup-paused")
            host.press("Resume play")
            ann.wait("!app.play.frozen && app.play.match?.newest > app.play.match?.scene.begins")
        host.press("End the round")
        for page in ann, screen, host:
            page.expect("Standings" if number < 3 else "Final standings")
        wait_for(lambda: table_on(ann, ".standings") == table_on(screen, ".columns") != [])
        if "SCREENSHOTS" in os.environ:
            ann.page.wait_for_timeout(2200)
        for page, name in (ann, "phone"), (screen, "screen"), (host, "host"):
            page.picture(f"cup-{name}-{number}")

    with host.page.expect_download() as download:
        host.press("Results as CSV")
    rows = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    table = [[row["Place"], row["Name"], row["Points"]] for row in rows]
    assert len(table) == 8
    assert table == table_on(screen, ".columns") == table_on(late, ".standings")
    expect(screen.page.locator(".podium .first")).to_contain_text(table[0][1])
    ann.expect(f"Your place: {next(place for place, name, _ in table if name == 'Ann')}")
    host.press("Close the event")
    expect(screen.page.locator("body")).not_to_contain_text("Class cup")


@pytest.mark.timeout(400)
def test_the_projector_shows_200_names_in_turn(start_server, new_phone):
    server = start_server()
    host = NativePlayer(server)
    host.say("set-admin", password=server.password)
    rounds = [
        {"mode": "relay", "groups": groups, "rise_percent": 100} for groups in [10] + [1] * 11
    ]
    plan = {"code": "big", "name": "Big", "max_players": 200, "rounds": rounds}
    host.say("create-event", plan=plan)
    host.hear("place", lambda place: place["event"])
    screen = projector(new_phone, f"{server.url}/screen?event=big")
    names = {
        f"{('Wolfgang Maximil', '王小明同學', 'Jo', 'Charlotte')[n % 4]} {n}" for n in range(200)
    }
    guests = [NativePlayer(server, name) for name in names]
    for guest in guests:
        guest.say("join-room", code="big")

    def check_every_page(title, picture):
        screen.expect(title)
        screen.picture(f"big-{picture}")
        seen = set()
        for _ in range(int(screen.page.inner_text(".pages").split()[-1])):
            assert screen.state(FLAWS) == []
            seen |= set(screen.page.locator(".paged bdi").all_inner_texts())
            screen.page.keyboard.press("ArrowRight")
        assert seen == names

    check_every_page("Players: 200 of 200", "lobby")
    host.say("game-start")
    screen.wait("app.monitor?.match?.newest")
    screen.page.keyboard.press("ArrowLeft")
    screen.wait("app.monitor.node.innerText.includes('Group 10')")
    screen.picture("big-heats")
    host.say("end-round")
    check_every_page("200 playing", "results")
    host.say("finish-event")
    check_every_page("Round 1 · Score", "finish")
    for each in host, *guests:
        each.socket.close_socket()


def test_the_console_runs_rooms_and_a_double_tap_removes_one(start_server, new_phone):
    server = start_server()
    host, phone = console(new_phone, server), new_phone()
    screen = projector(new_phone, server.url + host.page.get_attribute("nav a", "href"))
    host.press("Settings and mods")
    host.page.fill("#join-password", "Blue fox")
    host.press("Set")
    host.expect("Newcomers need the password Blue fox")
    host.page.get_by_text("Show the list").click()
    host.page.fill("#words", "teacher\n")
    host.press("Save the list")
    host.expect("Show the list (1)")
    host.picture("console-settings")

    phone.page.goto(server.url)
    phone.page.fill("#name", "Teacher")
    phone.press("Race")
    phone.page.fill("#password", "bluefox")
    phone.picture("console-password")
    phone.press("Race")
    phone.expect("refuses that name")
    phone.page.fill("#name", "Ann")
    phone.press("Race")
    for _ in range(3):
        phone.press("Add a bot")
    phone.expect("Players: 4 of")
    assert "key=Blue%20fox" in phone.page.get_attribute(".qr", "src")
    box = phone.page.get_by_role("button", name="Remove [bot] Bolt").bounding_box()
    phone.page.mouse.dblclick(box["x"] + 9, box["y"] + 9, delay=80)
    phone.press("Start")
    phone.wait("app.play.match?.newest")
    assert phone.state("app.place.room.members.length") == 3

    host.press("Rooms and players")
    room = host.page.locator(f"#place-{phone.state('app.place.room.code')}")
    for label in "Watch", "Put on projector":
        room.get_by_role("button", name=label).click()
    host.wait("app.monitor.match?.newest")
    screen.wait("app.monitor?.match?.newest")
    host.press("Rename Ann")
    screen.expect("Renamed")
    host.page.fill("#announcement", "<b>Five minutes</b>")
    host.press("Announce")
    for page, name in (phone, "phone"), (screen, "screen"), (host, "host"):
        page.expect("<b>Five minutes</b>")
        page.picture(f"console-{name}")
    host.press("Remove Renamed")
    phone.expect("You were removed")
    host.press("Put Renamed back")
    phone.wait("app.place.seat && app.play.match?.newest")
    room.get_by_role("button", name="Close").click()
    phone.expect("The host has closed that room")

    host.press("Event")
    host.press("Ready-made cup")
    screen.expect("Party Cup")
    host.press("Gather everyone")
    phone.expect("You are in!")
    host.expect("Came in (1): Renamed")
    screen.expect("Join password: Blue fox")
    screen.picture("console-cup")
    host.picture("console-cup-host")


def test_a_new_phone_gets_a_place_by_its_number_and_a_projector_by_the_password(
    start_server, new_phone
):
    server, phone = start_server(), new_phone()
    host = console(new_phone, server)
    with NativePlayer(server, "Ann") as old:
        old.say("join-room", code=DEFAULT_CODE)
        host.expect("Players: 1 of")
    phone.enter(server.url, "Ann", DEFAULT_CODE)
    phone.expect("tell the host that you are phone")
    host.press(f"Phone {phone.state('app.place.claims[0][1]')} asks")
    phone.expect("You are in!")

    host.state("app.send('set-controls', { joinPassword: 'Blue fox' })")
    host.wait("app.place.host.password")
    screen = projector(new_phone, f"{server.url}/screen?event={DEFAULT_CODE}")
    for password, outcome in ("Red fox", "not the password"), ("blue fox", "Ann"):
        assert not screen.shows("Ann")
        screen.fill("#password", password)
        screen.press("Show the event")
        screen.expect(outcome)
