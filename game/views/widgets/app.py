"""The window as its screens see it: what outlasts a screen. `GameWindow` picks the screens."""

import time

import arcade

from game.client.connection import Connection, Options
from game.client.devices.input_method import InputMethod
from game.client.devices.mixer import Devices
from game.client.hosting import Hosting
from game.client.preferences import PreferencesFile
from game.client.problem import Problem
from game.client.sound import Sounds
from game.client.translations import Translations
from game.common.lan import Finder
from game.engine.media.mod_file import MUSIC_VOLUMES
from game.views.drawing.painter import CENTRE, Painter
from game.views.widgets.mod_notice import ModNotice
from game.views.widgets.presses import Presses
from netcode.basics import VIEW_HEIGHT, VIEW_WIDTH
from netcode.protocol.display import Style

QUIET_SECONDS = 0.6
LEAST_SIZE = VIEW_WIDTH // 2, VIEW_HEIGHT // 2


class App(arcade.Window):
    def __init__(self, options: Options, file: PreferencesFile, translations: Translations) -> None:
        # arcade skips the drawing of an update that comes a moment early, unless the draw rate is
        # out of its way. The shader smooths edges at a fraction of the cost of antialiasing.
        super().__init__(
            VIEW_WIDTH,
            VIEW_HEIGHT,
            "Eraser",
            resizable=True,
            antialiasing=False,
            vsync=True,
            update_rate=1 / 1000,
            draw_rate=1 / 1000,
        )
        self.set_update_rate(1 / file.values.frame_rate)
        self.set_minimum_size(*LEAST_SIZE)
        self.options, self.preferences, self.translations = options, file.values, translations
        self.painter = Painter(self)
        self.pointer, self.mod_notice = CENTRE, ModNotice()
        self.connection: Connection | None = None
        self.hosting: Hosting | None = None
        self.finder, self.input_method = Finder(), InputMethod.of(self)
        self.clicked_at, self.is_busy = 0.0, False  # with clicks that were meant for a match
        self.presses = Presses()
        self._file = file
        self._sounds = Sounds()
        self.devices = Devices(self, file.values, options.controller)

    @property
    def is_solo(self) -> bool:
        return bool(self.connection and self.connection.solo)

    def connect(self, connection: Connection, typed: str) -> None:
        raise NotImplementedError

    def disconnect(self, problem: Problem | None = None) -> None:
        raise NotImplementedError

    def show_play(self) -> None:
        raise NotImplementedError

    def show_game_over(self) -> None:
        raise NotImplementedError

    def show_controls(self) -> None:
        raise NotImplementedError

    def takes_a_click(self) -> bool:
        """After a match, not until the clicking has paused."""
        last, self.clicked_at = self.clicked_at, time.monotonic()
        self.is_busy &= self.clicked_at - last < QUIET_SECONDS
        return not self.is_busy

    def save_preferences(self) -> None:
        self._file.save()

    def play_sound(self, name: str) -> None:
        if not self.preferences.muted:
            self._sounds.play(name, self.connection.downloads.ready if self.connection else {})

    def loop_music(self, name: str | None) -> None:
        files = self.connection.downloads.ready if self.connection else {}
        volume = self.preferences.music_volume / 100
        file = self._sounds.piece(name) or files.get(name) if name and volume else None
        self._sounds.loop_music(file, volume)

    def switch_fullscreen(self) -> None:
        self.set_fullscreen(not self.fullscreen)
        self.set_minimum_size(*LEAST_SIZE)  # On X11 this is a new window.

    def switch_sound(self) -> None:
        self.preferences.muted = not self.preferences.muted
        self._file.save()

    def switch_music(self) -> None:
        louder = (each for each in MUSIC_VOLUMES if each > self.preferences.music_volume)
        self.preferences.music_volume = next(louder, 0)
        self._file.save()

    def switch_camera(self) -> None:
        """From the perspective view to the flat one, which turns; to north up; and round again."""
        chosen = self.preferences
        chosen.flat, chosen.north_up = (
            not (chosen.flat and chosen.north_up),
            chosen.flat and not chosen.north_up,
        )
        self._file.save()

    def pick_style(self, style: Style) -> None:
        self.preferences.style = style
        self._file.save()

    def switch_language(self) -> None:
        codes = list(self.translations.names)
        following = codes[(codes.index(self.translations.language) + 1) % len(codes)]
        self.translations.language = self.preferences.language = following
        self._file.save()
