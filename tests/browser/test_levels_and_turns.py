"""Levels, questions and drawing, on a phone, a desktop and the projector."""

import io

import numpy as np
import pytest
from PIL import Image
from pyglet.window import key, mouse
from support.media import grey_png
from support.native import NativePlayer, host_of
from support.programs import ROOT

MODS = f"--mods={ROOT / 'examples' / 'mods'}"
OWN = "app.play.match?.own?.parts"
SMALL = 320, 568
NAMES = "Anastasia Oyelaran", "Guadalupe Kowalczyk", "王小明", "Konstantin Papadakis"
SEAMS = """
from game.api import *
from game.components import *
def start(_):
    world().backdrop = Backdrop(colour="red", camera="whole")
    legend = {"a": TileKind("grey.png"), "b": TileKind("", 0x808080), "c": TileKind("", "lime")}
    world().load_level(["ab" * 100] * 200, legend, size=7)
    world().spawn(Position(700, 700), Look(size=200, colour="red"), Layer(-1))
    world().spawn(Position(300, 300), Look(size=99), Picture("strip.png"),
                  Animation(1, 1), Facing(True), Layer(1))
    world().spawn(Position(300, 300), Look(Shape.BLOCK, size=60, colour="red"))
def paint(_):
    for tile in world().level.find("ab")[-8000:]:
        tile.letter = "c"
def setup(mod):
    mod.add_files("grey.png", "strip.png")
    mod.add_mode("seams", controls=Controls(taps=True))
    mod.on(RoundStart, start)
    mod.on(Tap, paint)
"""
ASKING = """
from game.api import *
async def play():
    answers = [f"{n} " + "W" * 40 + " 答" * 18 for n in range(30)]
    got = await ask_everyone("Start " + "問題很長 " * 58 + "end", answers, 200)
    world().set_hud("Got", " ".join(sorted(each[:2] for each in got.values())))
    await wait(99)
def setup(mod):
    mod.add_mode("asking", controls=Controls(stick=False), min_players=2)
    add_script(mod, play)
"""
KEYBOARD = """
// iOS shrinks only the visual viewport, and tells of that with a resize.
Object.defineProperty(visualViewport, "height", { value: innerHeight - 290 });
visualViewport.dispatchEvent(new Event("resize"));
"""


def pixels_of(phone):
    return np.asarray(Image.open(io.BytesIO(phone.page.screenshot())))[..., :3].astype(int)


def where(pixels, colour, within=40):
    return (abs(pixels - colour).max(axis=-1) < within).nonzero()


def count(pixels, colour, within=40):
    return len(where(pixels, colour, within)[0])


def test_tiles_have_no_seams_and_frames_and_layers_agree(
    start_server, new_phone, desktop, tmp_path
):
    (tmp_path / "seams.py").write_text(SEAMS)
    (tmp_path / "grey.png").write_bytes(grey_png(16, 0x8080))
    strip = Image.new("RGB", (80, 40), "red")
    strip.paste("blue", (40, 0, 60, 40)), strip.paste("yellow", (60, 0, 80, 40))
    strip.save(tmp_path / "strip.png")
    server, phone = start_server(f"--mods={tmp_path / 'seams.py'}", "--mode=seams"), new_phone()
    phone.enter(server.url, "Ann", "arena")
    desktop.join(f"Desk@{server.place}")
    for look in (lambda: pixels_of(phone)), desktop.pixels:
        desktop.wait(lambda look=look: count(look(), (0, 0, 255)) > 500)
        pixels = look()
        assert where(pixels, (255, 255, 0))[1].mean() < where(pixels, (0, 0, 255))[1].mean()
        rows, columns = where(pixels, (128, 128, 128), within=2)
        middle = round(rows.mean()), round(columns.mean())
        patch = pixels[middle[0] - 60 : middle[0] + 150, middle[1] - 60 : middle[1] + 150]
        assert abs(patch - 128).max() <= 2
    phone.tap_map(900, 900)
    for look in (lambda: pixels_of(phone)), desktop.pixels:
        desktop.wait(lambda look=look: count(look(), (0, 255, 0)) > 20_000)


def test_a_phone_walks_jumps_and_plays_the_music(start_server, new_phone, desktop):
    server, phone = start_server(MODS, "--mode=platformer"), new_phone((844, 390))
    phone.page.add_init_script(
        """const { start } = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function () {
          if (this.loop) window.looped = this.buffer.duration;
          start.call(this);
        };"""
    )
    phone.enter(server.url, NAMES[0], "arena")
    phone.wait(f"{OWN}?.Gravity.on_ground && app.play.match.prediction")
    phone.page.locator("#hud .menu").tap()
    assert phone.state("window.looped") is None, "a phone is quiet unless it is asked"
    phone.press("Music: off"), phone.wait("window.looped > 12"), phone.press("Back to the game")
    assert phone.state("app.play.stage.camera.toScreen(0, 0).x") == pytest.approx(0, abs=0.01)
    jump = phone.page.get_by_text("Jump").first.bounding_box()
    phone.fingers((200, 200), (jump["x"] + 9, jump["y"] + 9))
    phone.fingers((140, 200), (jump["x"] + 9, jump["y"] + 9), kind="touchMove")
    phone.wait(f"{OWN}.Facing.left && {OWN}.Position.x === 58 && {OWN}.Position.y < 560")
    desktop.join(f"{NAMES[1]}@{server.place}")
    desktop.wait_for_screen("PlayScreen")
    desktop.wait(lambda: desktop.window._sounds._music)  # noqa: SLF001
    assert desktop.window.current_view.arena.camera.to_map(0j).real == 0
    for screen in phone, desktop:
        screen.picture("platformer")


def test_the_longest_question_can_be_read_and_answered_on_the_smallest_phone(
    start_server, new_phone, desktop, tmp_path
):
    (tmp_path / "asking.py").write_text(ASKING, "utf-8")
    server, phone = (
        start_server(f"--mods={tmp_path / 'asking.py'}", "--mode=asking"),
        new_phone(SMALL),
    )
    phone.enter(server.url, "Ann", "arena")
    phone.expect("Waiting for more players")
    desktop.join(f"Desk@{server.place}")
    desktop.wait(lambda: desktop.shows("end"))
    phone.expect("end")
    text = phone.page.locator(".question p").bounding_box()
    assert text["y"] > 70 and text["x"] >= 0 and text["x"] + text["width"] <= SMALL[0]
    assert all(0 < y < 600 for _, _, y in desktop.texts)
    for screen in phone, desktop:
        screen.picture("long-question")
    phone.fingers((160, 500))
    for y in range(480, 150, -30):
        phone.fingers((160, y), kind="touchMove")
    phone.fingers()
    phone.wait("document.querySelector('.question').scrollTop > 100")
    phone.page.locator(".answers button").last.tap()
    while not desktop.shows("30."):
        desktop.click(next(text for text, *_ in desktop.texts if text.endswith("→")))
        desktop.frame(), desktop.frame()
    desktop.click_at(*next(at for text, *at in desktop.texts if text.startswith("30.")))
    desktop.wait(lambda: desktop.shows("29 29"))


def test_doodle_is_drawn_guessed_and_wiped_on_every_screen(
    start_server, new_phone, desktop, tmp_path
):
    (event := tmp_path / "doodle.toml").write_text(
        'code = "D"\nname = "Club"\n[[rounds]]\nmode = "doodle"\nseconds = 900'
    )
    settings = '[doodle]\nwords = ["hot dog"]\nturn_seconds = 200'
    server = start_server(f"--event={event}", settings=settings)
    phone, screen, console = new_phone(SMALL), *(new_phone((1280, 720), touch=False) for _ in "ab")
    phone.enter(server.url, NAMES[0], "D")
    desktop.join(f"{NAMES[1]}@{server.place}/D")
    desktop.wait(lambda: desktop.shows("You are in!"))
    screen.goto(f"{server.url}/screen?event=D")
    console.goto(f"{server.url}/host#{server.password}")
    console.page.get_by_label("Event").select_option("D")
    with NativePlayer(server) as third, host_of(server) as host:
        third.say("join-room", code="D", nickname=NAMES[2])
        console.expect(NAMES[2])
        console.press("Start")
        host.say("follow-event", code="D"), host.say("watch", group=0)
        console.press("Watch")

        def skip_to(name):
            while (turn := desktop.wait(lambda: desktop.session.shown.hud.turn)).name != name:
                host.say("skip", turn=turn.number)
                desktop.wait(lambda turn=turn: desktop.session.shown.hud.turn != turn)

        skip_to(NAMES[0])
        phone.press("hot dog")
        phone.page.locator(".tool.ink").nth(2).tap()
        for y in 200, 250, 300:
            phone.fingers((60, y))
            for x in range(70, 260, 20):
                phone.fingers((x, y + x % 50), kind="touchMove")
            phone.fingers()
        phone.page.locator(".tool.undo").tap()
        desktop.wait(lambda: len(desktop.session.shown.sketch.strokes) == 2)
        red = 0xE5, 0x38, 0x3B
        for look in (lambda: pixels_of(screen)), desktop.pixels:
            desktop.wait(lambda look=look: count(look(), red) > 1000)
        desktop.send("on_text", "worms"), desktop.press(key.M), desktop.press(key.ENTER)
        desktop.wait(lambda: desktop.shows(": worms"))
        assert not desktop.window.preferences.muted and not screen.shows("hot dog")
        for each, name in (
            (phone, "artist"),
            (screen, "screen"),
            (console, "host"),
            (desktop, "guess"),
        ):
            each.picture(f"doodle-{name}")
        console.press("Wipe and skip")
        desktop.wait(lambda: not desktop.session.shown.sketch.strokes)

        skip_to(NAMES[1])
        desktop.click("1.  hot dog")
        desktop.wait(lambda: desktop.shows("Undo"))
        at = [desktop.window.painter.to_screen(each) for each in (300 + 200j, 450 + 400j)]
        desktop.send("on_mouse_press", *at[0], mouse.LEFT, 0)
        desktop.send("on_mouse_drag", *at[1], 0, 0, mouse.LEFT, 0)
        desktop.send("on_mouse_release", *at[1], mouse.LEFT, 0)
        desktop.wait(lambda: phone.state("app.play.match.sketch.strokes[0]?.points.length === 2"))
        desktop.picture("doodle-artist")
        phone.picture("doodle-guess")
        (field := phone.page.get_by_label("Type your answer")).tap()
        phone.page.evaluate(KEYBOARD)
        field.fill("a stick")
        phone.press("Send")
        desktop.wait(lambda: desktop.shows("a stick"))
        assert phone.state("document.activeElement.nodeName") == "INPUT"
        paper_ends = phone.state("app.play.stage.camera.toScreen(600, 600).y")
        assert paper_ends < field.bounding_box()["y"] < SMALL[1] - 290 - 40
        phone.picture("doodle-typing")
        field.fill("HotDog"), field.press("Enter")
        phone.expect("You have it!")
