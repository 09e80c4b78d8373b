"""With SCREENSHOTS set, this makes the pictures of docs/club.md."""

from support.club import follow

from game.client.connection import Connection, Options
from game.loading import load_mods


def play_alone(desktop, mod):
    window = desktop.window
    window.disconnect()
    window.options = Options(load_mods([mod], installed=False))
    window.connect(Connection.alone("You", window.options, mod.stem), "")
    desktop.wait(lambda: desktop.session and desktop.session.shown.playing)


def test_each_game_of_the_guide_plays_alone(desktop, tmp_path):
    for mod, picture in follow(tmp_path):
        if picture:
            play_alone(desktop, mod)
            desktop.wait(lambda: any(row.score for row in desktop.session.shown.board.rows))
            desktop.wait(lambda: desktop.session.shown.world.round_time > 2.5)
            desktop.picture(picture)


def test_a_slip_is_shown_in_the_solo_window(desktop, tmp_path):
    mod, _ = next(follow(tmp_path))
    mod.write_text(mod.read_text().replace(".size = 20", ".sise = 20"))
    play_alone(desktop, mod)
    desktop.wait(lambda: desktop.shows('coins.py, line 33: Look has no field "sise"'))
    desktop.picture("slip")
