"""The sound effects."""

import io
from collections.abc import Mapping

import arcade
import pyglet

import assets
from game.engine.mods.mod_file import ModFile

IDLE_PITCH, PITCH_SPEED = 0.6, 420  # the pitch rises by 1 for each so many pixels a second
HIGHEST_PITCH = 2.0  # that Windows takes


class Sounds:
    def __init__(self) -> None:
        files = (assets.FOLDER / "sounds").glob("*.wav")
        self._sounds = {file.stem: arcade.Sound(file) for file in files}
        self._engine: pyglet.media.Player | None = None
        self._from_mods: dict[str, tuple[ModFile, pyglet.media.Source]] = {}

    def play(self, name: str, files: Mapping[str, ModFile]) -> None:
        """A built-in one, or one of `files`. One that has not come yet is left out."""
        if name in self._sounds:
            arcade.play_sound(self._sounds[name])
        elif (file := files.get(name)) and file.is_sound:
            if name not in self._from_mods or self._from_mods[name][0] is not file:
                source = pyglet.media.load("sound.wav", io.BytesIO(file.data), streaming=False)
                self._from_mods[name] = file, source
            self._from_mods[name][1].play()

    def run_engine(self, speed: float | None) -> None:
        """None stops it."""
        if speed is not None:
            self._engine = self._engine or arcade.play_sound(self._sounds["engine"], loop=True)
        if self._engine and speed is None:
            arcade.stop_sound(self._engine)
            self._engine = None
        elif self._engine and speed is not None:
            self._engine.pitch = min(IDLE_PITCH + speed / PITCH_SPEED, HIGHEST_PITCH)
