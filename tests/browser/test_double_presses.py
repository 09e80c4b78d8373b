"""Every button on every page, pressed twice 200 ms apart, does what one press does."""

import itertools
import time

import pytest
from support.console import console, projector
from support.native import NativePlayer, host_of
from support.programs import ClassicPlayer, wait_for

GAP_SECONDS = 0.2
SETTINGS = "[race]\ncountdown_seconds = 0"
# A click that no guard has stopped gets as far as the window, and then a handler has run.
COUNTER = """window.presses = 0;
addEventListener("click", ({ target }) => (presses += Boolean(target.closest("button, summary"))));
"""
BUTTONS = """[...document.querySelectorAll("button:enabled, summary")].filter((each) => {
  each.scrollIntoView({ block: "center" });
  const { x, y, width, height } = each.getBoundingClientRect();
  return width && each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
})"""
# Codes, numbers and times differ from one visit to the next.
LABEL = r"(each) => (each.ariaLabel ?? each.textContent).replace(/\b[A-Z]{4}\b|\d+|\(.*/g, '')"
LABELS = f"{BUTTONS}.map({LABEL})"


def press_twice(page, label):
    """Each press carries its own time, so a busy machine cannot stretch the gap."""
    button = f"{BUTTONS}.find((one) => ({LABEL})(one) === {label!r})"
    page.wait(f"{button}?.ariaDisabled === null")
    page.state(f"(window.aim = {button}, aim.scrollIntoView({{ block: 'center' }}))")
    box = page.state("aim.getBoundingClientRect().toJSON()")
    point, began = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), time.time()
    page.state("(presses = 0)")
    for number in range(2):
        page.tap_at(*point, when=began + number * GAP_SECONDS)
        time.sleep(GAP_SECONDS)
    return page.state("presses")


def press_every_button(page, scenes):
    """A scene puts the page in one state, whichever it was in. Returns the labels."""
    page.page.add_init_script(COUNTER)
    pressed = set()
    for scene in scenes:
        scene()
        for label in dict.fromkeys(page.state(LABELS)):
            if label not in pressed:
                scene()
                assert press_twice(page, label) == 1, label
                pressed.add(label)
    return pressed


def new_event(host, codes, bots=0):
    """In the place of the last."""
    if host.place and host.place["event"]:
        host.say("close-event")
    plan = {"code": next(codes), "name": "Cup", "format": "cup", "rounds": [{"mode": "relay"}] * 3}
    host.say("create-event", plan=plan)
    host.say("fill-event", players=bots)
    host.hear("place", lambda now: now["event"] and now["event"]["plan"]["code"] == plan["code"])
    return plan["code"]


@pytest.mark.timeout(600)
def test_the_players_pages(start_server, new_phone):
    server, phone = start_server(settings=SETTINGS), new_phone(fps=10)
    phone.page.on("dialog", lambda dialog: dialog.accept())
    phone.goto(server.url)
    phone.wait("app.place")
    host, other = host_of(server), NativePlayer(server, "Bo")
    codes = (f"cup{number}" for number in itertools.count())

    def send(command, then, **data):
        phone.page.evaluate("([command, data]) => app.send(command, data)", [command, data])
        phone.wait(then)

    def home():
        phone.state("(app.connection.close(), localStorage.clear(), sessionStorage.clear())")
        phone.goto(server.url)
        phone.wait("app.rooms.length")
        phone.fill("#name", "Ann")
        phone.fill("#code", "arena")

    def lobby():
        home()
        send("create-room", "app.place.room", mode="football", nickname="Ann")
        other.say("join-room", code=phone.state("app.place.room.code"))
        send("add-bot", "app.place.room.members.length === 3")

    def after_a_removal():
        lobby()
        bo = phone.state("app.place.room.members.find(({ name }) => name === 'Bo').id")
        send("kick", "app.place.room.removed.length", id=bo)

    def playing():
        lobby()
        send("start-round", "app.play.match?.newest")

    def menu():
        playing()
        phone.page.keyboard.press("Escape")

    def results():
        playing()
        send("stop-round", "app.place.room.phase === 'results'", results=True)

    def game_over():
        home()
        send("join-room", "app.play.match?.newest", code="arena", nickname="Ann")
        phone.state("(app.death = { score: 1, tick: Infinity }, app.render())")

    def records():
        game_over()
        send("get-records", "document.querySelector('#page .small.primary')")

    def event():
        home()
        send("join-room", "app.place.entrant", code=new_event(host, codes), nickname="Ann")

    def standings_of_a_running_round():
        home()
        code = new_event(host, codes, bots=4)
        host.say("game-start")
        host.hear("place", lambda now: now["event"]["phase"] == "playing")
        send("join-room", "app.play.match", code=code, nickname="Ann")
        send("watch", "!app.place.room")

    def in_another_tab():
        home()
        with NativePlayer(server, token=phone.state("app.connection.token")):
            phone.wait("app.ended !== null")

    scenes = home, lobby, after_a_removal, playing, menu, results, game_over, records, event
    with host, other:
        pressed = press_every_button(phone, [*scenes, standings_of_a_running_round, in_another_tab])
    assert {"Join", "Add a bot", "Start", "Another game", "Leave", "Put Bo back"} <= pressed


@pytest.mark.timeout(600)
def test_the_console(start_server, new_phone):
    server = start_server("--bullets=0")
    page, host, bo = console(new_phone, server), host_of(server), NativePlayer(server, "Bo")
    codes = (f"cup{number}" for number in itertools.count())
    calm = {"paused": False, "newRooms": True, "arena": True, "projector": "", "filterNames": True}

    def show(tab, **controls):
        host.say("set-controls", **calm | {"announcement": "", "joinPassword": ""} | controls)
        page.state("localStorage.clear()")
        page.page.reload()
        page.wait("app.overview && app.place.event")
        page.state(f"void [...document.querySelectorAll('.tab')][{tab}].onclick()")
        page.fill("#announcement", "Five minutes")

    def phase(command, wanted):
        host.say(command)
        host.hear("place", lambda now: now["event"]["phase"] == wanted)

    def restore_everyone():
        host.say("get-overview")
        overview = host.hear("overview")
        for each in overview["removed"]:
            host.say("restore-player", id=each["id"])
        for each in overview["players"]:
            host.say("rename-player", id=each["id"], nickname="Bo")

    def lobby():
        restore_everyone()
        bo.say("join-room", code=new_event(host, codes, bots=1))
        host.hear("place", lambda now: len(now["event"]["entrants"]) == 2)
        show(0)

    def changed_lobby():
        lobby()
        host.say("kick-entrant", id=2)
        host.say("lock-event", locked=True)
        host.say("set-controls", paused=True, announcement="Hush", projector="arena")
        page.wait("app.place.host.paused")

    def between_two_attempts():
        lobby()
        for start in "game-start", "redo-round":
            phase(start, "playing")
            phase("end-round", "results")
        page.wait("app.place.event.phase === 'results' && app.place.event.otherAttempts.length")

    def playing():
        lobby()
        phase("game-start", "playing")
        page.wait("app.place.event.phase === 'playing'")

    def planner():
        show(0)
        page.press("New event")

    def rooms():
        restore_everyone()
        bo.say("create-room", mode="paint")
        show(1)

    def closed_rooms():
        show(1, newRooms=False, arena=False, projector="arena")

    def records():
        with ClassicPlayer(server, "Cy"):
            pass
        show(2)
        page.expect("Delete")

    def settings():
        host.say("edit-words", add=["teacher"], allow=["Head teacher"], disallow=["Teacher"])
        host.say("set-controls", joinPassword="", filterNames=True)
        host.hear("overview", lambda now: now["allowedNames"] and "teacher" in now["words"])
        with NativePlayer(server, "Teacher") as refused:
            refused.say("join-room", code="arena")
            refused.hear("error")
        show(4, joinPassword="Blue fox")
        page.fill("#join-password", "Red fox")

    def word_list():
        show(4, filterNames=False)
        page.state("(document.querySelector('details').open = true)")

    def login():
        page.state("sessionStorage.clear()")
        page.page.reload()
        page.fill("#password", server.password)

    scenes = lobby, changed_lobby, playing, between_two_attempts, planner, rooms, closed_rooms
    with host, bo:
        pressed = press_every_button(page, [*scenes, records, settings, word_list, login])
    assert {
        "Announce",
        "Pause all play",
        "Lock",
        "Put on projector",
        "Forbid new rooms",
        "Allow Teacher",
        "Log in",
    } <= pressed


def test_the_projector(start_server, new_phone):
    server = start_server()
    screen = projector(new_phone, server.url)

    def entry():
        screen.goto(f"{server.url}/screen")
        screen.fill("#code", "none")
        wait_for(lambda: screen.state(LABELS))

    assert press_every_button(screen, [entry]) == {"Show the event"}


@pytest.mark.parametrize("label", ["Close the event", "Redo the round"])
def test_a_question_that_has_gone_stale_changes_nothing(start_server, new_phone, label):
    server, page = start_server(), new_phone((1280, 900), touch=False)
    page.goto(f"{server.url}/host#{server.password}")
    questions = []

    def answer_late(dialog):
        """Meanwhile, the other console plays on."""
        questions.append(dialog.message)
        host.say("game-rise")
        host.hear("place", lambda now: now["event"]["phase"] == "playing")
        dialog.accept()

    with host_of(server) as host:
        new_event(host, iter(["club"]), bots=4)
        host.say("game-start")
        host.say("end-round")
        page.wait("app.place?.event?.phase === 'results'")
        page.page.on("dialog", answer_late)
        page.press(label)
        page.expect("has moved on")
    assert "Cup (club)" in questions[0]
    event = page.state("app.place.event")
    assert (event["phase"], len(event["rounds"]), event["attempt"]) == ("playing", 2, 1)
