import pytest

import assets
from game.common.files import SettingsError, read_as
from game.loading import load_mods
from game.tracks.track import Track
from server.testing.harness import Harness

MEADOW = assets.FOLDER / "tracks" / "meadow.toml"
OVAL = 'name = "Oval"\ncorners = [[0, 0], [1500, 0], [1500, 900], [0, 900]]\n'
MOD = """from pathlib import Path
from game.api import add_track
def setup(mod):
    add_track(mod, Path(__file__).with_name("oval.toml"))
"""


def test_a_mods_track_reaches_a_client_that_lacks_it(tmp_path):
    (tmp_path / "oval.toml").write_text(OVAL)
    (tmp_path / "oval.py").write_text(MOD)
    with Harness([tmp_path], mode="race", endless=False, choices={"track": "oval"}) as game:
        ann = game.join()
        game.start()
        assert ann.world.backdrop == game.world.backdrop
        assert ann.world.backdrop.width == 2500
        assert ann.session.lobby.texts["en"]["track.oval"] == "Oval"

    (tmp_path / "oval.toml").write_text(OVAL + "width = 5")
    [problem] = load_mods([tmp_path], installed=False).problems.values()
    assert "oval.toml: width:" in problem


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('name = "x"', "missing key `corners`"),
        (OVAL + "gripp = 1", "unknown key `gripp`"),
        (OVAL + "grip = nan", "grip:"),
        (OVAL + 'road = "grey"', "road:"),
        (OVAL + 'scenery = "cactus"', "scenery: choose from"),
        (OVAL + "version = 2", "version:"),
        (OVAL.replace("[1500, 900]", "[1500]"), r"corners\[2\]:"),
        (OVAL.replace("[1500, 900]", "[1500, 20], [1400, 900]"), r"corners\[[12]\]: the bend"),
        ('name = "x"\ncorners = [[0, 0], [0, 0], [0, 0]]', "corners: a lap is 0 px"),
        (
            'name = "x"\ncorners = [[0, 0], [3000, 2000], [3000, 0], [0, 2000]]',
            "too close to itself",
        ),
    ],
)
def test_a_bad_track_names_its_field(tmp_path, text, message):
    (path := tmp_path / "bad.toml").write_text(text)
    with pytest.raises(SettingsError, match=f"bad.toml: .*{message}"):
        read_as(path, Track)


@pytest.mark.parametrize("long", [600, 1100, 1300, 2000, 9000])
def test_a_square_corner_needs_only_sides_of_three_times_the_reach(long):
    for short in 530, 600:
        line = Track("Box", ((0, 0), (long, 0), (long, short), (0, short))).centre_line()
        assert line[0] == pytest.approx((500 + long / 2, 500), abs=long / 50)


def test_a_copied_track_with_a_new_name_stands_beside_the_first(tmp_path):
    (tmp_path / "copy.py").write_text(MOD.replace("oval", "meadow"))
    copy = tmp_path / "meadow.toml"
    copy.write_text(MEADOW.read_text("utf-8").replace('"Meadow"', '"My Field"'), "utf-8")
    with Harness([tmp_path], mode="race", endless=False, choices={"track": "my field"}) as game:
        texts = game.join().session.lobby.texts["en"]
        game.start()
        assert texts["track.my field"] == game.world.choice("track").name == "My Field"
        assert texts["track.meadow"] == "Meadow"

    copy.write_bytes(MEADOW.read_bytes())
    [problem] = load_mods([tmp_path], installed=False).problems.values()
    assert "already has a track named meadow" in problem


def test_a_track_is_the_same_however_it_was_saved(tmp_path):
    text = MEADOW.read_text("utf-8").replace("width", "Width").replace('"Meadow"', '" Meadow "')
    (path := tmp_path / "saved.toml").write_text(text, "utf-8-sig", newline="\r\n")
    assert read_as(path, Track) == read_as(MEADOW, Track)


def test_a_last_corner_may_repeat_the_first(tmp_path):
    (path := tmp_path / "closed.toml").write_text(OVAL.replace("]]", "], [0, 0]]"))
    assert len(read_as(path, Track).centre_line()) > 100
