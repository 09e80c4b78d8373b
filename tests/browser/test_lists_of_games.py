"""Forty games of a class, on a phone, a desktop, the console and the projector."""

import pytest
from support.console import console, projector

from game.new_mod import write_new_mod

AUTHORS = "Maximilian Schröder-Featherstone", "王小明", "Nguyễn Thị Minh Khai", "Jo"


@pytest.fixture
def server(start_server, tmp_path):
    for number in range(40):
        (folder := tmp_path / "class" / f"{number + 10} {AUTHORS[number % 4]}").mkdir(parents=True)
        write_new_mod("coins", folder, "eraser")
    slip = next((tmp_path / "class").glob("13 Jo/coins.py"))
    slip.write_text(slip.read_text().replace("fill=3, bot=bot", "fill=3"))
    return start_server(f"--games={tmp_path / 'class'}")


@pytest.mark.timeout(400)
def test_both_clients_list_them_and_the_console_makes_a_cup_of_all(server, new_phone, desktop):
    phone = new_phone()
    phone.goto(server.url)
    phone.fill("#name", "Ann")
    game = phone.page.get_by_role("button", name="Coins · 13 Jo Collect the most coins")
    game.scroll_into_view_if_needed()
    phone.picture("class-games")
    game.tap()
    phone.expect("13 Jo/coins.py, line")
    phone.picture("class-note")

    desktop.type(f"Desk@{server.place}")
    desktop.click("Rooms")
    desktop.click("All games")
    desktop.wait(lambda: desktop.shows("Collect the most coins"))
    desktop.picture("class-games")
    desktop.click("Coins · 11 王小明")
    desktop.click("Game: Coins · 11 王小明")
    desktop.click("Paint")
    desktop.wait(lambda: desktop.shows("Game: Paint"))

    host = console(new_phone, server)
    screen = projector(new_phone, server.url + host.page.get_attribute("nav a", "href"))
    host.press("New event")
    host.page.get_by_label("Name").fill("Our games")
    host.press("A cup of all the class's games")
    host.press("Create")
    host.wait("app.place.event.plan.rounds.length === 40")
    host.press("Gather everyone")
    host.press("Start")
    phone.wait("app.play.match?.newest")
    host.press("End the round")
    screen.expect("Next: Round 2 of 40 · Coins · 11 王小明")
    screen.picture("class-cup")
    host.press("Skip round 40")
    host.wait("app.place.event.plan.rounds.length === 39")
