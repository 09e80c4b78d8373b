"""A room's results, after a round."""

from msgspec.structs import replace

from game.views.bases.room_page import RoomPage
from game.views.drawing import theme
from game.views.drawing.painter import Box
from game.views.widgets import hud
from game.views.widgets.confetti import Confetti
from netcode.protocol import commands
from netcode.protocol.ranking import rank, top_and_own, with_own

RESULTS_SHOWN = 10


class ResultsScreen(RoomPage):
    def on_show_view(self) -> None:
        self.session.ask_for_records()
        self._confetti = Confetti(self.app, is_due=any(row.place > 1 for row in self.room.results))

    def build(self) -> None:
        if self.owns:
            self.add_start("room.rematch")
            self.add_command(Box(570, 462, 190, 44), "room.other_game", commands.StopRound())
        room = self.room
        results = [replace(row, score=room.finer.get(row.id, row.score)) for row in room.results]
        self._rows = with_own(
            self.page_of(results, RESULTS_SHOWN, 536, 112), results, self.session.player_id
        )
        self.add_leave()

    def paint_page(self) -> None:
        layer, say, results = self.app.painter.dialog, self.say, self.room.results
        teams = self.room.teams
        self.paint_title(say.winning_team(teams) or say.winners(results), Box(184, 86, 372, 420))
        heading = f"{say.mode(self.room.mode)}  ·  {say.score(self.room.mode)}"
        layer.text(heading, 204, 112, 15, theme.QUIET)
        hud.paint_standings(
            layer,
            Box(194, 136, 352, 0),
            self._rows,
            self.session.player_id,
            21,
            self.session.style_of,
            teams,
        )
        if records := self.session.lobby.records:
            mine = self.session.lobby.own_record
            rows = tuple(replace(row, id=int(n == mine)) for n, row in enumerate(records))
            shown = top_and_own(rows, next((row for row in rows if row.id), None))
            layer.card(Box(570, 86, 206, 270))
            layer.text(say.records(self.room.mode), 586, 112, 15, theme.QUIET, most_width=180)
            hud.paint_standings(layer, Box(572, 132, 200, 0), shown, 1, 13)
        winners = sorted((each for each in self.room.members if each.wins), key=lambda m: -m.wins)
        if tally := rank((each.id, each.name, each.wins, each.wins) for each in winners[:10]):
            layer.card(Box(16, 86, 160, 270))
            layer.text(say("room.tally"), 30, 112, 15, theme.QUIET, most_width=140)
            hud.paint_standings(layer, Box(8, 132, 164, 0), tally, self.session.player_id, 13)
        layer.text(self.room.code, 96, 396, 30, theme.GOLD, "center")
        played = {row.id for row in results}
        if arrived := [each.name for each in self.room.members if each.id not in played]:
            text = say("room.arrived", names=", ".join(arrived))
            layer.paragraph(text, Box(16, 420, 160, 100), 13, theme.QUIET)
        self._confetti.paint()
        self.paint_wait()
