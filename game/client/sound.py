"""The sound effects."""

import arcade

import assets


class Sounds:
    def __init__(self) -> None:
        files = (assets.FOLDER / "sounds").glob("*.wav")
        self._sounds = {file.stem: arcade.Sound(file) for file in files}

    def play(self, name: str) -> None:
        arcade.play_sound(self._sounds[name])
