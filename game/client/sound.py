"""The sound effects."""

import arcade
import pyglet

import assets

IDLE_PITCH, PITCH_SPEED = 0.6, 420  # the pitch rises by 1 for each so many pixels a second


class Sounds:
    def __init__(self) -> None:
        files = (assets.FOLDER / "sounds").glob("*.wav")
        self._sounds = {file.stem: arcade.Sound(file) for file in files}
        self._engine: pyglet.media.Player | None = None

    def play(self, name: str) -> None:
        arcade.play_sound(self._sounds[name])

    def run_engine(self, speed: float | None) -> None:
        """None stops it."""
        if speed is not None:
            self._engine = self._engine or arcade.play_sound(self._sounds["engine"], loop=True)
        if self._engine and speed is None:
            arcade.stop_sound(self._engine)
            self._engine = None
        elif self._engine and speed is not None:
            self._engine.pitch = IDLE_PITCH + min(speed / PITCH_SPEED, 2)
