"""The menu that Esc opens over a game."""

from collections.abc import Callable
from functools import partial

from game.views.bases.arena_screen import ArenaScreen
from game.views.drawing import theme
from game.views.drawing.painter import Box
from game.views.widgets.app import App
from game.views.widgets.arena import Arena
from netcode.protocol import commands


class MenuScreen(ArenaScreen):
    def __init__(self, app: App, arena: Arena) -> None:
        super().__init__(app, arena)
        session, room = self.session, self.session.place.room
        self.add_button(Box(250, 204, 300, 44), "menu.resume", self.escape, primary=True)
        self.add_switches(Box(250, 260, 146, 36), Box(404, 260, 146, 36), Box(250, 304, 146, 36))
        self.add_button(Box(404, 304, 146, 36), "controls.title", app.show_controls)
        choices: list[tuple[str, Callable[[], None]]] = []
        if session.shown.world.backdrop.perspective:
            choices.append(("menu.view", app.switch_camera))
        if room and room.owner == session.player_id:
            choices.append(
                ("menu.stop", partial(session.command, commands.StopRound(results=True)))
            )
            if (turn := session.shown.hud.turn) or session.shown.sketch.strokes:
                skip = commands.Skip(session.shown.sketch.sheet, turn.number if turn else None)
                label = "menu.wipe" if session.shown.sketch.strokes else "menu.skip"
                choices.append((label, partial(self._send_and_resume, skip)))
        if session.place.event and not session.place.seat:
            choices.append(("event.back", partial(session.command, commands.Watch())))
        if session.lobby.games and not session.place.event:
            choices.append(("menu.rooms", partial(session.command, commands.LeaveRoom())))
        choices.append(("menu.leave", app.disconnect))
        for number, (label, action) in enumerate(choices):
            self.add_button(Box(250, 352 + 46 * number, 300, 38), label, action)
        self._card = Box(220, 110, 360, 258 + 46 * len(choices))

    def escape(self) -> None:
        self.app.show_play()

    def paint(self) -> None:
        self.arena.paint()
        self.paint_card(self._card, "menu.title")
        state = self.say("menu.paused" if self.app.is_solo else "menu.no_pause")
        self.app.painter.dialog.text(state, 400, 178, 14, theme.QUIET, "center")

    def _send_and_resume(self, command: commands.Command) -> None:
        self.session.command(command)
        self.escape()
