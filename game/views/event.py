"""An event, between one's own heats: who is in, how the groups did, and the final standings."""

from arcade import key
from msgspec.structs import replace

from game.views.bases.page import Page
from game.views.drawing import theme
from game.views.drawing.painter import Box
from game.views.widgets import hud
from game.views.widgets.confetti import Confetti
from netcode.protocol import commands
from netcode.protocol.display import Standing
from netcode.protocol.notices import EventView
from netcode.protocol.plan import CUP, Entry
from netcode.protocol.ranking import with_own

STATUS, PEOPLE = Box(40, 86, 300, 420), Box(356, 86, 404, 420)
NAMES_SHOWN, ROWS_SHOWN, HEATS_SHOWN = 28, 13, 8


class EventScreen(Page):
    event: EventView
    _tabbed = False
    _confetti: Confetti | None = None

    def content(self) -> object:
        self.event = self.session.place.event or self.event
        return self.event, self.session.place.entrant, self.session.place.claims

    def build(self) -> None:
        event = self.event
        groups = event.rounds[-1] if event.phase == "playing" and event.rounds else ()
        running = [n for n, group in enumerate(groups) if group and not group[0].place]
        for number, index in enumerate(running[:HEATS_SHOWN]):
            box = Box(56 + number % 2 * 138, 310 + number // 2 * 46, 130, 38)
            self.add_command(box, self.say("event.watch", n=index + 1), commands.Watch(index))
        self._title, rows = self._table()
        page = self.page_of(rows, ROWS_SHOWN if event.rounds else NAMES_SHOWN, 744, 112)
        self._rows = with_own(page, rows if event.rounds else (), self.session.place.entrant or 0)
        self.add_command(Box(40, 530, 130, 44), "room.leave", commands.LeaveRoom())

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        """Leaving takes the mouse or Tab: a gamepad's A may still be going from the heat."""
        self._tabbed |= symbol == key.TAB
        if self._tabbed or self.focused is not self.widgets[-1]:
            super().on_key_press(symbol, modifiers)

    def paint_page(self) -> None:
        layer, event, own = self.app.painter.dialog, self.event, self.session.place.entrant
        self.paint_title(event.plan.name, STATUS, PEOPLE)
        if event.phase == "finished":
            self._confetti = self._confetti or Confetti(self.app)
            self._confetti.paint()
        if event.rounds:
            stage = self.say("event.round", n=len(event.rounds), of=len(event.plan.rounds))
            layer.text(stage, 190, 112, 15, theme.QUIET, "center")
        headline, detail = self._status()
        layer.paragraph(headline, Box(56, 146, 268, 90), 28, theme.GOLD)
        layer.paragraph(detail, Box(56, 236, 268, 66), 15)
        if event.phase != "playing" and event.rounds:
            mode = event.plan.rounds[min(len(event.rounds), len(event.plan.rounds)) - 1].mode
            time = self.say.own_time(event.times, own or 0, mode)
            layer.paragraph(time, Box(56, 310, 268, 110), 15, theme.GOLD)
        layer.text(self._title, 376, 112, 15, theme.QUIET, most_width=290)
        if event.rounds:
            hud.paint_standings(layer, self.say, Box(366, 136, 384, 0), self._rows, own or 0, 17)
            return
        for number, row in enumerate(self._rows):
            x, y = 376 + number % 2 * 190, 148 + number // 2 * 26
            layer.text(
                row.name, x, y, 16, theme.ACCENT if row.id == own else theme.TEXT, "left", 180
            )

    def _status(self) -> tuple[str, str]:
        say, event, own = self.say, self.event, self.session.place.entrant
        if event.phase == "finished":
            place = next((row.place for row in event.standings if row.id == own), None)
            return say.winners(event.standings, event.by_teams), say(
                "event.placed", n=place
            ) if place else ""
        waiting = say("event.playing" if event.phase == "playing" else "event.waiting")
        if own is None and (claims := self.session.place.claims):
            return say("event.onlooker"), say("event.claim", n=claims[0][1])
        if own is None:
            return say("event.onlooker"), waiting
        if event.phase == "lobby":
            return say("event.in"), waiting
        if event.has_bye(own):
            waiting = say("event.has_bye")
        entry = self._latest_entry()
        if event.plan.format == CUP:
            row = next((row for row in event.standings if row.id == own), None)
            if not row:
                return say("event.in"), waiting if entry else say("event.next_round")
            return say("event.standing", n=row.place, points=row.score), waiting
        if entry and not entry.place:  # a restart of the server cut their heat short
            return say("event.in"), say("event.interrupted") if event.interrupted else waiting
        return say("event.rises" if entry and entry.rises else "event.out"), waiting

    def _latest_entry(self) -> Entry | None:
        entries = (entry for group in self.event.rounds[-1] for entry in group)
        return next((each for each in entries if each.id == self.session.place.entrant), None)

    def _table(self) -> tuple[str, list[Standing]]:
        say, event = self.say, self.event
        names = {each.id: each.name for each in event.entrants}
        if event.standings:
            title = say("event.standings" if event.phase == "finished" else "event.table")
            return title, [replace(row, score=self._score(row)) for row in event.standings]
        if not event.rounds:
            count = say("room.players", count=len(names), seats=event.plan.max_players)
            return count, [Standing(0, id_, name, None) for id_, name in names.items()]
        entry = self._latest_entry()
        groups = [group for group in event.rounds[-1] if entry in group] or event.rounds[-1]
        entries = sorted((e for g in groups for e in g if e.place), key=lambda each: each.place)
        marks = event.plan.format != CUP
        return say("event.rising") * marks, [
            Standing(e.place, e.id, names[e.id] + " ▲" * (e.rises and marks), e.score)
            for e in entries
            if e.id in names
        ]

    def _score(self, row: Standing) -> str:
        event = self.event
        if event.plan.format == CUP:
            return f"(+{event.moves.get(row.id, (0, 0))[0]})  {row.score}"
        played = enumerate(event.rounds[: len(event.plan.rounds)])
        last = max(
            (n for n, r in played for g in r for e in g if e.id == row.id and e.place), default=0
        )
        unit = self.say.score(event.plan.rounds[last].mode)
        return self.say(
            "event.result", n=last + 1, unit=unit, score="–" if row.score is None else row.score
        )
