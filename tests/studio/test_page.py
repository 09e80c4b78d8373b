"""The Studio in Chromium, on plain http under a school's name."""

import pytest
from support.club import STEP
from support.media import grey_png
from support.programs import ROOT
from support.studio import FILES, LAPTOP, PLAYING, Bench, open_studio, school_url, wait_until_ready

ANN, BO = "Anastasia Oyelaran", "Konstantin Papadakis"
COIN = "[...app.play.match.entities.values()].find((each) => each.parts.Look?.size === 30)"


@pytest.fixture
def server(start_server):
    open_studio(server := start_server(FILES))
    return server


def test_from_a_link_to_a_cup(start_server, new_phone, desktop):
    server, console = start_server(FILES), new_phone(LAPTOP, touch=False)
    bench = Bench(new_phone(LAPTOP, touch=False))
    bench.page.goto(f"{school_url(server)}/studio")
    bench.expect("The Studio is closed")
    console.goto(f"{school_url(server)}/host#{server.password}")
    console.press("Studio"), console.press("Open the Studio")
    console.expect("Pupils open this address")
    bench.begin(server, ANN)
    bench.page.frame_locator("#manual").get_by_text("Lesson 1").first.wait_for()
    bench.replace("size=14", "size=30")
    bench.run()

    code, phone = bench.invite(), new_phone()
    phone.enter(school_url(server), BO, code)
    desktop.join(f"Desk@{server.place}/{code}")
    desktop.wait(lambda: bench.phone.shows("Desk") and bench.phone.shows(BO))
    bench.picture("studio-invite")
    bench.press("Start")
    phone.wait(f"app.play.match?.prediction && {COIN}")
    desktop.wait_for_screen("PlayScreen")
    desktop.close()
    bench.replace("SIZE = 800", "SIZE = 500")
    bench.run()
    phone.wait("app.play.match?.scene.backdrop.width === 500")

    bench.replace("SIZE = 500", "SIZE = 400")
    bench.press("Hand in"), bench.expect("Handed in")
    console.press("Read"), console.expect("SIZE = 400")
    bench.replace("SIZE = 400", "SIZE = 500")
    (
        bench.press("Hand in"),
        bench.expect("Handed in"),
        console.expect("Not the version that you read"),
    )
    assert not console.page.get_by_role("button", name="Approve").count()
    bench.replace("SIZE = 500", "SIZE = 900")
    bench.expect("Saved")
    console.press("Show personal codes"), console.expect(bench.code)
    console.press("Read"), console.expect("SIZE = 500")
    bench.page.close()
    phone.expect("is not running now")
    console.press("Approve"), console.expect("Approved")
    console.picture("studio-console")
    console.press("Close the Studio")

    server.kill()
    server = start_server(FILES)
    console.goto(f"{school_url(server)}/host#{server.password}")
    console.press("Studio"), console.press("Make a cup of all approved games")
    console.expect("Our own games")
    phone.enter(school_url(server), BO, console.state("app.place.event.plan.code"))
    console.expect(BO), console.press("Start")
    phone.wait("app.play.match?.scene.backdrop.width === 500 && app.play.match.prediction")
    console.page.on("dialog", lambda dialog: dialog.accept())
    console.press("End the round")
    phone.wait("app.place.event.phase === 'finished'")


def test_faults_are_shown_at_their_line_and_the_page_outlives_them(server, new_phone):
    bench = Bench(new_phone(LAPTOP, touch=False)).begin(server, ANN, "My game")
    good = bench.text
    faults = {
        "x = = 1": "SyntaxError",
        "print('Hello', 6 * 7); wrold()": "NameError",
        "Lifetime(3)": "from game.components import Lifetime",
        "input()": "would stop the game",
        "while True: pass": "never ends",
        "[bytes(10**6) for _ in range(10**6)]": "too much memory",
    }
    for line, note in faults.items():
        bench.write(good.replace("def start_round(start):", f"def start_round(start):\n    {line}"))
        bench.press("▶ Run")
        bench.expect(note), bench.expect("my_game.py, line 8:")
        assert note in bench.output and "my_game.py, line 8:" in bench.output
        assert line in bench.page.inner_text(".noted") and note in bench.page.inner_text("#editor")
        assert ("Hello 42" in bench.output) == ("Hello" in line)
        bench.picture(f"studio-{note.split()[-1]}")
    bench.write("print('First words')")
    bench.press("▶ Run"), bench.expect("A game needs def setup(mod)")
    assert bench.output.count("\n") < 4 and "First words\n" in bench.output
    bench.write(good + "sum(range(10**12))")  # Nothing can interrupt this, so no line is known.
    bench.press("▶ Run"), bench.expect("never ends")
    bench.write(good)
    bench.run()
    assert bench.output == ""


def test_edits_outlast_a_restart_a_closed_tab_and_a_second_tab(server, start_server, new_phone):
    bench = Bench(new_phone(LAPTOP, touch=False)).begin(server, ANN)
    server.kill()
    bench.replace("SIZE = 800", "SIZE = 111")
    bench.expect("Not saved yet")
    bench.press("← Games"), bench.expect("Coins: Not saved yet")
    wait_until_ready(server := start_server(FILES, f"--port={server.port}"))
    bench.wait("!app.unsaved.length && app.tab.online && app.projects.length")
    bench.page.get_by_role("button", name="Coins").first.click()
    bench.expect("SIZE = 111")

    other = Bench(new_phone((1024, 768))).sign_in(server, bench.code)
    other.page.get_by_role("button", name="Coins").first.tap()
    other.expect("SIZE = 111")
    bench.phone.context.set_offline(True)
    bench.replace("SIZE = 111", "SIZE = 222")
    bench.page.close()
    other.replace("SIZE = 111", "SIZE = 333")
    other.expect("Saved")
    bench.phone.context.set_offline(False)
    bench.phone.page = bench.phone.context.new_page()
    bench = Bench(bench.phone).sign_in(server, bench.code)
    bench.page.get_by_role("button", name="Coins").first.click()
    bench.expect("changed in another tab")
    assert "SIZE = 222" in bench.text
    bench.press("Take the other one"), bench.expect("SIZE = 333")
    bench.press("Versions")
    bench.wait("app.bench.versions.length === 5")
    bench.page.locator("#pane button").nth(1).click()
    bench.press("Go back to this version")
    bench.wait("!document.getElementById('dialog').innerText")
    assert "SIZE = 222" in bench.text
    other.picture("studio-tablet")


def test_a_drawn_sprite_an_upload_and_a_completion_reach_the_game(server, new_phone, tmp_path):
    bench = Bench(new_phone(LAPTOP, touch=False)).begin(server, ANN, "My game")
    bench.press("Pictures"), bench.press("Draw a sprite"), bench.press("Fill")
    bench.page.click("canvas.pixels")
    bench.press("Fill"), bench.press("#ffffff")
    bench.page.drag_and_drop("canvas.pixels", "canvas.pixels", source_position={"x": 9, "y": 9})
    bench.picture("studio-pixels")
    bench.press("Save")
    (tmp_path / "灰 色.png").write_bytes(grey_png(16, 0x8080))
    with bench.page.expect_file_chooser() as chooser:
        bench.press("Upload")
    chooser.value.set_files(tmp_path / "灰 色.png")
    bench.expect("灰 色.png")

    bench.write(bench.text + '    mod.add_files("sprite1.png")\n')
    bench.page.get_by_text("Body()").first.click()
    bench.page.keyboard.press("End"), bench.page.keyboard.press("ArrowLeft")
    bench.page.keyboard.type(", Pictu")
    bench.page.locator(".cm-tooltip-autocomplete").wait_for()
    bench.picture("studio-completion")
    bench.page.locator(".cm-tooltip-autocomplete li").first.click()
    bench.page.keyboard.type("(")
    bench.press("sprite1.png")
    bench.page.keyboard.type(")")
    bench.run()
    assert "from game.components import Picture" in bench.text and bench.output == ""
    bench.wait(f"{PLAYING}.parts.Picture?.name === 'sprite1.png'")
    red = """(() => {
      const { width, height } = (stage = player.contentDocument.getElementById("stage"));
      const { data } = stage.getContext("2d").getImageData(0, 0, width, height);
      return data.filter((red, n) => n % 4 === 0 && red === 0xe5 && data[n + 1] === 0x38).length;
    })() > 20"""
    bench.wait(red)


def test_lesson_one_works_when_it_is_typed_key_by_key(server, new_phone):
    bench = Bench(new_phone(LAPTOP, touch=False)).begin(server, ANN)
    keys, lesson = (
        bench.page.keyboard,
        (ROOT / "docs" / "club.md").read_text("utf-8").split("## Lesson")[1],
    )

    def select(text):
        bench.press("Search"), keys.type(text), keys.press("Enter"), keys.press("Escape")

    for lead, _, code, _ in STEP.findall(lesson):
        if lead.startswith("Find"):
            select(code)
        elif lead.startswith("Add"):
            select("Speed, Velocity"), keys.press("End"), keys.press("Enter"), keys.type(code)
            bench.page.wait_for_timeout(400), keys.press("Enter")
        elif code:
            keys.type(code)
    for _ in range(2):  # The second time, the game has the keyboard.
        before = bench.state("app.player.play.match.scene.match")
        keys.press("Control+Enter")
        bench.wait(f"app.player.play.match?.scene.match > {before}")
        bench.wait("document.activeElement.id === 'player'")
    bench.wait(f"{PLAYING}?.parts.Speed.top === 450 && {COIN.replace('app.', 'app.player.')}")
    assert bench.output == "" and "spawn(Coin(), Lifetime(3), somewhere()" in bench.text
    bench.page.set_viewport_size({"width": 820, "height": 1180})
    bench.press("Pictures"), bench.press("Draw a sprite")
    bench.picture("studio-upright")
