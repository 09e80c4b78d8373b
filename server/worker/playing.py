"""One match and its feed, run by a server's orders."""

from dataclasses import dataclass, field
from typing import Any, cast

from game.engine.ecs.ruleset import Mode, Ruleset
from game.engine.ecs.timers import Timers
from game.engine.mods.catalog import Catalog
from game.engine.world.memories import Memories
from game.engine.world.records import ReplaysWanted, Timed
from netcode.protocol import commands, messages, worker
from netcode.protocol.notices import Notice
from server.gateways.native.feed import Feed
from server.gateways.native.link import Link
from server.matches.context import Best, Setup
from server.matches.round_match import RoundMatch
from server.matches.seat import Seat
from server.worker.project import Game

NO_UDP: Any = None  # The server picks each snapshot's way.
LARGEST_MERIT = 1e9


@dataclass
class WorkerContext:
    """A game in a browser sets no record."""

    game: Game
    begin: worker.Begin
    setup: Setup
    memories: Memories
    paused: bool = False

    @property
    def catalog(self) -> Catalog:
        return self.game.catalog

    def mode(self) -> Mode:
        return self.game.mode

    def ruleset(self, endless: bool) -> Ruleset:
        return self.catalog.ruleset(
            self.setup.mode, self.game.settings, self.setup.choices, endless
        )

    def new_number(self) -> int:
        return self.begin.match

    def new_seed(self) -> int:
        return self.begin.seed

    def record_life(self, seat: Seat) -> Best:
        return Best()

    def record_time(self, seat: Seat, timed: Timed) -> None:
        return None

    def find_replays(self, seat: Seat, wanted: ReplaysWanted) -> None:
        return None


@dataclass
class Outbox:
    """Stands for one client's pipe, and for the occupant of their seat."""

    congested: bool = False
    notices: list[str] = field(default_factory=list)
    snapshot: bytes = b""

    def send(self, *messages: str | bytes) -> None:
        for message in messages:
            if isinstance(message, str):
                self.notices.append(message)
            else:
                self.snapshot = message

    def tell(self, notice: Notice) -> None:
        self.send(messages.encode(notice))


class Playing:
    def __init__(self, game: Game, begin: worker.Begin, memories: Memories) -> None:
        setup = Setup(game.mode.name, begin.choices, begin.seconds)
        self._context = WorkerContext(game, begin, setup, memories)
        seats = [
            Seat(s.id, s.name, s.bot, team=s.team, style=s.style, away=s.away, removed=s.removed)
            for s in begin.seats
        ]
        self.match, self._timers = RoundMatch(self._context, seats), Timers()
        self._feed = Feed(self.match, self._timers, NO_UDP, begin.period)
        self._viewers: dict[int, tuple[Link, Outbox]] = {}

    def step(self, step: worker.Step) -> worker.Stepped:
        self._context.paused = step.paused
        self.match.set_slowed(step.slowed)
        for action in step.actions:
            self._act(action)
        for _ in range(step.ticks):
            self.match.step()
        for _ in range(step.ticks or self._context.begin.period):
            self._timers.advance()
        for viewer, (link, outbox) in self._viewers.items():
            link.upright, outbox.congested = viewer in step.upright, viewer in step.congested
        self._feed.send()
        deliveries = []
        for viewer, (_, outbox) in self._viewers.items():
            if outbox.notices or outbox.snapshot:
                deliveries.append(worker.Delivery(viewer, outbox.notices, outbox.snapshot))
                outbox.notices, outbox.snapshot = [], b""
        return worker.Stepped(step.match, deliveries, self._outcome())

    def _outcome(self) -> worker.Outcome | None:
        if (results := self.match.results) is None:
            return None
        merits = self.match.merits.items()
        bounded = {id_: max(-LARGEST_MERIT, min(LARGEST_MERIT, float(m))) for id_, m in merits}
        return worker.Outcome(results, self.match.team_results, bounded)

    def _act(self, action: worker.Action) -> None:
        match action:
            case worker.Steer(viewer, packet):
                self._feed.receive(self._viewers[viewer][0], packet, False)
            case worker.Play(seat_id, move):
                self._play(self.match.seats.get(seat_id), move)
            case worker.Watch(viewer, seat_id, epoch):
                self._watch(viewer, self.match.seats.get(seat_id or 0), epoch)
            case worker.Unwatch(viewer):
                self._feed.remove(self._viewers.pop(viewer)[0])
            case worker.ResendScene(viewer):
                self._feed.resend_scene(self._viewers[viewer][0])
            case worker.SeatFacts() if seat := self.match.seats.get(action.id):
                seat.name, seat.removed = action.name, action.removed
                self.match.show_anew(seat)
                if seat.away != action.away:
                    seat.away = action.away
                    self.match.show_presence(seat)
            case worker.Exit(seat_id):
                self.match.exit(self.match.seats[seat_id])
            case worker.EndRound():
                self.match.end_round()

    def _watch(self, viewer: int, seat: Seat | None, epoch: int) -> None:
        if viewer not in self._viewers:
            outbox = Outbox()
            self._viewers[viewer] = Link(pipe=cast(Any, outbox), key=NO_UDP, epoch=epoch), outbox
            self._feed.add(self._viewers[viewer][0], seat)
        link, outbox = self._viewers[viewer]
        self._feed.follow_seat(link, seat)
        if seat:
            seat.occupant = cast(Any, outbox)

    def _play(self, seat: Seat | None, move: worker.Move) -> None:
        match move:
            case commands.Skip(sheet, turn):
                self.match.skip(sheet, turn)
            case commands.Tap(x, y) if seat:
                self.match.tap(seat, x, y)
            case commands.PickAnswer(question, given) | commands.TypeAnswer(question, given) if (
                seat
            ):
                self.match.answer(seat, question, given)
            case commands.Draw() if seat:
                self.match.draw(seat, move)
