"""Every page in every state, with long real names. A screen that is not visited here fails."""

import contextlib

import pytest
from support.console import log_in
from support.layout import CONSOLES, LAPTOPS, NAMES, PHONES, PROJECTORS, Inspector, screens_in
from support.native import NativePlayer, host_of
from support.programs import ROOT
from support.studio import FILES, Bench, open_studio, pupil_of, school_url

pytestmark = pytest.mark.timeout(600)
OWN = "app.play.match?.own"
SLOW = """
[eraser]
bullets = 0
[race]
countdown_seconds = 0
[paint]
round_seconds = 900
"""
WIDEST = "Wolfeschlegelsteinha"
ANNOUNCEMENT = "Five more minutes, and then we tidy up and put the chairs back"


@pytest.fixture
def inspector():
    yield (inspector := Inspector())
    if inspector.faults:
        pytest.fail(inspector.report(), pytrace=False)


@pytest.fixture
def phone(new_phone, inspector):
    return inspector.watch(new_phone(PHONES[0], fps=5))


def test_the_check_finds_each_kind_of_fault(start_server, phone, inspector):
    phone.goto(start_server().url), phone.expect("Your name")
    phone.page.evaluate(
        """() => {
          const add = (tag, text, style) => {
            const node = document.body.appendChild(document.createElement(tag));
            [node.textContent, node.style.cssText] = [text, style];
          };
          add("p", "Anastasia", "width: 40px; overflow-wrap: anywhere");
          add("p", "Konstantin", "width: 40px; overflow: hidden");
          add("p", "Over", "margin-bottom: -20px"), add("p", "Under", "");
          add("button", "Tiny", "min-height: 36px");
          add("img", "", "width: 90px; height: 90px; display: block");
          Object.assign(document.body.lastChild, { className: "qr", src: "/art/cat.png" });
        }"""
    )
    inspector.look(phone, "it", PHONES[:1])
    assert {inspector.faults.popitem()[0][4:] for _ in list(inspector.faults)} == {
        '"Anastasia" is broken',
        '"Konstantin" is cut',
        '"Over" overlaps "Under"',
        '"Tiny" is too small',
        "a QR code cannot be read",
    }


def test_a_players_pages_around_a_room(start_server, phone, inspector):
    def look(state):
        inspector.look(phone, state, PHONES)

    server = start_server(f"--mods={ROOT / 'examples' / 'mods' / 'quiz'}", settings=SLOW)
    phone.goto(server.url), phone.expect("Your name")
    phone.page.locator("summary").tap(), look("home"), phone.page.locator("summary").tap()
    phone.fill("#name", NAMES[0]), phone.press("Race"), phone.expect("Add a bot")
    code = phone.state("app.place.room.code")
    with contextlib.ExitStack() as others:
        for name in NAMES[1:12]:
            others.enter_context(NativePlayer(server, name)).say("join-room", code=code)
        phone.wait("app.place.room.members.length === 12")
        for mode in "race", "paint", "football", "doodle", "quiz":
            phone.state(f"app.send('set-room', {{mode: '{mode}'}})")
            phone.wait(f"app.place.room.mode === '{mode}' && app.place.room.phase === 'lobby'")
            if mode in ("race", "football"):
                look(f"lobby-{mode}")
            phone.state("app.send('start-round')")
            phone.wait(f"{OWN} && document.querySelector('.board li')")
            if mode in ("doodle", "quiz"):
                phone.wait("app.play.news.question || app.play.news.turn")
            look(f"play-{mode}")
            phone.page.locator("#hud .menu").tap()
            if mode == "race":
                look("menu")
            phone.press("End the round"), phone.expect("Rematch")
            if mode in ("race", "football"):
                look(f"results-{mode}")
            phone.state("app.send('stop-round')")
    phone.state("app.leave()"), phone.expect("Your name")
    server.process.terminate(), phone.expect("The host stopped"), look("stopped")

    server = start_server("--bots=5", settings="[eraser]\nwidth = 400\nheight = 400")
    phone.enter(server.url, NAMES[0], "arena"), phone.expect("Restart"), look("death")
    phone.press("Full Rank"), phone.expect("Close"), look("records")
    phone.page.route_web_socket("**/play", lambda socket: socket.close())
    phone.goto(server.url), phone.expect("Your Wi-Fi works"), look("no-socket")
    assert screens_in("pages/pages.js", "pages/play*.js") <= inspector.seen


@pytest.mark.parametrize("crowd", [2, 60, 200])
def test_an_event_on_a_phone_the_projector_and_the_console(
    start_server, new_phone, phone, inspector, crowd
):
    server = start_server(settings=SLOW)
    console = inspector.watch(new_phone(CONSOLES[0], fps=5))
    console.page.on("dialog", lambda dialog: dialog.accept())
    screen = inspector.watch(new_phone(PROJECTORS[0], fps=5, touch=False))

    def look(state):
        for page, name, sizes in (
            (phone, "phone", PHONES),
            (screen, "screen", PROJECTORS),
            (console, "console", CONSOLES),
        ):
            inspector.look(page, f"{name}-{crowd}-{state}", sizes)

    def look_at_console(tab, state):
        console.state(f"app.openTab('{tab}')")
        inspector.look(console, f"console-{crowd}-{state}", CONSOLES)

    console.goto(f"{server.url}/host"), console.expect("Log in")
    inspector.look(console, "login", CONSOLES), log_in(console, server)
    for step in console.page.locator(".check-up summary").all():
        step.tap()
    inspector.look(console, "check-up", CONSOLES)
    plan = {
        "code": "summer",
        "name": "Summer Games of Year Nine",
        "format": "knockout" if crowd == 60 else "cup",
        "max_players": 200,
        "rounds": [{"mode": "paint", "groups": "auto"}] * 2,
    }
    with host_of(server) as host:
        host.say("create-event", plan=plan)
        host.hear("events", lambda data: len(data["events"]) == 2)
        host.say("fill-event", players=crowd - 1)
        host.hear("place", lambda place: len(place["event"]["entrants"]) == crowd - 1)
        for entrant, name in zip(host.place["event"]["entrants"], NAMES[1:], strict=False):
            host.say("rename-entrant", id=entrant["id"], nickname=name)
            host.hear("place", lambda place, name=name: name in str(place["event"]["entrants"]))
        phone.enter(server.url, NAMES[0], "summer"), phone.expect("You are in")
        console.state("app.follower.ask('summer')")
        screen.goto(f"{server.url}/screen"), screen.expect("Show the event")
        inspector.look(screen, "screen-entry", PROJECTORS)
        screen.goto(f"{server.url}/screen?event=summer"), screen.expect("Summer"), look("lobby")

        host.say("game-start"), phone.wait(OWN), screen.wait("app.monitor?.match?.newest")
        look("playing")
        host.say("end-round"), host.say("set-controls", announcement=ANNOUNCEMENT)
        screen.expect("Next:"), phone.wait("!app.place.room"), look("results")
        host.say("set-controls", announcement=""), host.say("finish-event")
        screen.expect("Final standings"), phone.expect("Final standings")
        # Chance picks the winner, and the check must not depend on it.
        winner = phone.state("app.place.event.standings[0][1]")
        host.say("rename-entrant", id=winner, nickname=WIDEST), phone.expect(WIDEST)
        look("finished")
        if crowd != 200:
            return
        look_at_console("rooms", "rooms"), look_at_console("records", "records")
        look_at_console("settings", "settings"), console.state("app.openTab('event')")
        host.say("close-event"), console.expect("Past events"), look_at_console("event", "past")
        console.press("New event"), look_at_console("event", "planner")
    studios = screens_in("console/studio.js")
    assert screens_in("console/*", "screen/*", "ui/*") - studios <= inspector.seen


def test_the_studio(start_server, new_phone, inspector):
    server = start_server(FILES)
    bench = Bench(inspector.watch(new_phone(LAPTOPS[0], fps=5, touch=False)))

    def look(state):
        inspector.look(bench.phone, f"studio-{state}", LAPTOPS)

    def close():
        bench.state("app.bench.open(null)")

    bench.page.goto(f"{school_url(server)}/studio"), bench.expect("is closed"), look("closed")
    open_studio(server), bench.expect("I am new here"), look("sign-in")
    bench.begin(server, NAMES[0]), look("bench")
    bench.press("Hand in"), bench.expect("Handed in")
    bench.press("Pictures"), look("pictures")
    bench.press("Draw a sprite"), look("sprite"), close()
    bench.press("Versions"), bench.page.locator("#pane button").first.click()
    bench.expect("Go back to this version"), look("version"), close()
    bench.invite(), look("invite"), close()
    bench.state("import('/web/studio/dialogs.js').then((m) => app.bench.open(m.conflictDialog))")
    look("conflict"), close(), bench.press("← Games")
    bench.expect("Your games"), look("projects")

    for name in NAMES[1:30]:
        with pupil_of(server, name):
            pass
    console = inspector.watch(new_phone(CONSOLES[0], fps=5))
    console.goto(f"{server.url}/host"), log_in(console, server)
    console.press("Studio"), console.press("Show personal codes"), console.press("Read")
    console.expect("def setup"), inspector.look(console, "console-studio", CONSOLES)
    assert screens_in("studio/*", "console/studio.js") <= inspector.seen
