"""The window. It keeps the connection going, and switches screens."""

import time

import arcade
from arcade import key

from game.client.connection import Connection, Options
from game.client.net.session import Session, Stick
from game.client.preferences import PreferencesFile
from game.client.problem import Problem
from game.client.translations import Translations
from game.engine.mods.texts import texts_in
from game.engine.mods.watcher import Watcher
from game.views.bases.arena_screen import ArenaScreen
from game.views.bases.page import Page
from game.views.bases.screen import ENTER, Screen
from game.views.controls import ControlsScreen
from game.views.drawing.painter import CENTRE
from game.views.event import EventScreen
from game.views.game_over import GameOverScreen
from game.views.lobby import LobbyScreen
from game.views.menu import MenuScreen
from game.views.play import PlayScreen
from game.views.results import ResultsScreen
from game.views.rooms import RoomsScreen
from game.views.start import StartScreen
from game.views.widgets.app import App
from game.views.widgets.arena import Arena
from netcode.protocol.display import Controls

CONFIRM_SECONDS = 30.0
MOST_TOKENS = 50
PAGES: dict[str, type[Page]] = {
    "event": EventScreen,
    "rooms": RoomsScreen,
    "lobby": LobbyScreen,
    "results": ResultsScreen,
}


class GameWindow(App):
    def __init__(self, options: Options, file: PreferencesFile, translations: Translations) -> None:
        super().__init__(options, file, translations)
        self.fatal: Problem | None = None
        self._watcher = Watcher(options.loader.paths)
        self._arena: Arena | None = None
        self._stage: object = None
        self._typed = file.values.address
        self._failure_is_fatal = False
        self._close_asked_at = -CONFIRM_SECONDS
        translations.from_mods = texts_in(options.loader.catalog)
        if file.problem:
            self.mod_notice.add([translations.explain(file.problem)])
        self.show_view(StartScreen(self, self._typed))

    def connect(self, connection: Connection, typed: str, failure_is_fatal: bool = False) -> None:
        self._close_connection()
        self.connection, self._typed, self._failure_is_fatal = connection, typed, failure_is_fatal
        connection.token = self.preferences.tokens.get(connection.address.person)

    def disconnect(self, problem: Problem | None = None) -> None:
        if self.connection is None:
            return
        self._close_connection()
        if problem and self._failure_is_fatal:
            self.fatal = problem
            self.close()
        elif isinstance(self.current_view, StartScreen):
            self.current_view.problem = problem
        else:
            self.show_view(StartScreen(self, self._typed, problem))

    def _show(self, screen: type[ArenaScreen]) -> None:
        assert self._arena
        self.show_view(screen(self, self._arena))

    def show_play(self) -> None:
        self._show(PlayScreen)

    def show_game_over(self) -> None:
        self._show(GameOverScreen)

    def show_controls(self) -> None:
        assert isinstance(self.current_view, Screen)
        self.show_view(ControlsScreen(self, self.current_view))

    def on_close(self) -> None:
        """A host is asked twice, since everyone's game ends with this window."""
        last, self._close_asked_at = self._close_asked_at, time.monotonic()
        if (
            self.hosting
            and self.hosting.server.running
            and time.monotonic() > last + CONFIRM_SECONDS
        ):
            self.mod_notice.add([self.translations("start.close_sure")])
        else:
            super().on_close()

    def close(self) -> None:
        self._close_connection()
        self._watcher.close()
        self.finder.close()
        if self.hosting:
            self.hosting.server.stop()
        self.devices.close()
        super().close()

    def on_update(self, delta_time: float) -> None:
        session = self.connection and self.connection.session
        arena, controls = self._arena, session.shown.controls if session else Controls()
        view = (arena.player_on_sheet, arena.camera.tilt) if arena else (CENTRE, 1)
        stick = self.devices.read(controls, *view)
        while self.devices.menu_keys and isinstance(self.current_view, Screen):
            symbol = self.devices.menu_keys.popleft()
            if isinstance(self.current_view, PlayScreen):
                self.clicked_at, self.is_busy = time.monotonic(), True
            elif symbol == key.ENTER and not self.takes_a_click():
                continue
            self.current_view.on_key_press(symbol, 0)
        audible = session and session.shown.playing and not self.preferences.muted
        self._sounds.run_engine(self._arena.engine_speed if audible and self._arena else None)
        # Alone, the music goes on under the menu, in which its volume is set.
        is_playing = audible and session and (self.is_solo or not session.place.host.paused)
        self.loop_music(session.shown.hud.music if session and is_playing else None)
        if not self.connection:
            return
        if not isinstance(self.current_view, PlayScreen) or self.current_view.is_typing:
            stick = Stick()
        self.connection.style = self.preferences.style
        self.connection.pause_if_alone(isinstance(self.current_view, MenuScreen | ControlsScreen))
        try:
            self.connection.update(time.perf_counter(), stick)
        except Problem as problem:
            self.disconnect(problem)
            return
        if session := self.connection.session:
            self.translations.from_mods = session.lobby.texts
            self.painter.pictures.use(self.connection.downloads.ready)
            if self._watcher.saw_a_save():
                self.mod_notice.clear()
                if self.options.loader.reload():
                    session.use_mods(self.options.loader.catalog)
            self.mod_notice.add([*session.mod_problems, *self.options.problems.take()])
            session.mod_problems.clear()
            self._follow_stage(session)
        if self._arena:
            self._arena.stick = stick

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == key.F11 or (symbol in ENTER and modifiers & key.MOD_ALT):
            self.switch_fullscreen()
            arcade.schedule_once(self._forget_keys, 0)
        self.devices.keyboard.press(symbol)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.devices.keyboard.release(symbol)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.pointer = self.painter.to_sheet(x, y)
        self.devices.point(self.pointer)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.devices.click(button, down=True)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.devices.click(button, down=False)

    def on_deactivate(self) -> None:
        self.devices.set_focus(False)
        if self.is_solo and isinstance(self.current_view, PlayScreen):
            self.current_view.escape()
        self._forget_keys()

    def on_activate(self) -> None:
        self.devices.set_focus(True)

    def _forget_keys(self, delta_time: float = 0) -> None:
        """On X11, pyglet takes a press for a repeat if it has missed that key's release."""
        getattr(self, "pressed_keys", set()).clear()

    def _follow_stage(self, session: Session) -> None:
        stage = session.stage, session.place.room and session.place.room.code
        if stage == self._stage or session.stage == "waiting":
            return
        if self._stage is None:
            self._failure_is_fatal = False
            self._remember_address()
        self._remember_token(session)
        self._stage = stage
        if session.stage == "playing":
            self._arena = Arena(self, session)
            self._show(PlayScreen)
        else:
            self.show_view(PAGES[session.stage](self, session))

    def _remember_address(self) -> None:
        if self.connection and not self.connection.solo:
            self.preferences.address = self._typed.strip()
            self._file.save()

    def _remember_token(self, session: Session) -> None:
        """By it the server knows whose records and places are ours."""
        if self.connection and session.token and not self.connection.solo:
            tokens, person = self.preferences.tokens, self.connection.address.person
            if tokens.get(person) != session.token:
                others = [pair for pair in tokens.items() if pair[0] != person]
                self.preferences.tokens = dict([*others, (person, session.token)][-MOST_TOKENS:])
                self._file.save()

    def _close_connection(self) -> None:
        if self.connection:
            self.connection.close()
        self.connection = self._arena = self._stage = None
        self._sounds.run_engine(None)
        self.loop_music(None)
        self.translations.from_mods = texts_in(self.options.loader.catalog)
