"""A room's results, after a round."""

from msgspec.structs import replace

from game.views.bases.room_page import RoomPage
from game.views.drawing import theme
from game.views.drawing.painter import Box
from game.views.widgets import hud
from game.views.widgets.confetti import Confetti
from netcode.protocol import commands
from netcode.protocol.ranking import rank, top_and_own, with_own

RESULTS_SHOWN = 9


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
            self.page_of(results, RESULTS_SHOWN, 536, 170), results, self.session.player_id
        )
        self.add_leave()

    def paint_page(self) -> None:
        layer, say, results = self.app.painter.dialog, self.say, self.room.results
        teams = self.room.teams
        self.paint_title(say.winning_team(teams) or say.winners(results), Box(184, 86, 372, 430))
        self._paint_own_result()
        heading = f"{say.mode(self.room.mode)}  ·  {say.score(self.room.mode)}"
        layer.text(heading, 204, 170, 15, theme.QUIET, most_width=255)
        hud.paint_standings(
            layer,
            say,
            Box(194, 192, 352, 0),
            self._rows,
            self.session.player_id,
            21,
            self.session.style_of,
            teams,
        )
        if self.session.lobby.records:
            self._paint_records()
        winners = sorted((each for each in self.room.members if each.wins), key=lambda m: -m.wins)
        if tally := rank((each.id, each.name, each.wins, each.wins) for each in winners[:10]):
            layer.card(Box(16, 86, 160, 270))
            layer.text(say("room.tally"), 30, 112, 15, theme.QUIET, most_width=140)
            hud.paint_standings(layer, say, Box(8, 132, 164, 0), tally, self.session.player_id, 13)
        layer.text(self.room.code, 96, 396, 30, theme.GOLD, "center")
        played = {row.id for row in results}
        if arrived := [each.name for each in self.room.members if each.id not in played]:
            text = say("room.arrived", names=", ".join(arrived))
            layer.paragraph(text, Box(16, 420, 160, 100), 13, theme.QUIET)
        self._confetti.paint()
        self.paint_wait()

    def _paint_own_result(self) -> None:
        layer, say, room = self.app.painter.dialog, self.say, self.room
        own = next((row for row in self._rows if row.id == self.session.player_id), None)
        if own and not room.teams:
            unit, count = say.score(room.mode), len(room.results)
            text = say("room.own_result", n=own.place, of=count, unit=unit, score=own.score)
            layer.text(text, 370, 110, 18, theme.GOLD, "center", 350)
        time = say.own_time(room.times, self.session.player_id, room.mode)
        layer.paragraph(time, Box(194, 120, 352, 36), 14, theme.GOLD)

    def _paint_records(self) -> None:
        layer, say, lobby = self.app.painter.dialog, self.say, self.session.lobby
        records = enumerate(lobby.records or ())
        rows = tuple(replace(row, id=int(n == lobby.own_record)) for n, row in records)
        shown = top_and_own(rows, next((row for row in rows if row.id), None))
        layer.card(Box(570, 86, 214, 290))
        layer.text(say("room.all_time"), 586, 108, 15, theme.QUIET, most_width=186)
        layer.text(say.find(f"records.{self.room.mode}") or "", 586, 128, 13, theme.QUIET)
        hud.paint_standings(layer, say, Box(572, 144, 208, 0), shown, 1, 13)
