from pathlib import Path

from game.api import add_track


def setup(mod):
    add_track(mod, Path(__file__).with_name("oval.toml"))
