"""What this server gives a match: its game, its seed, and a way to the records."""

from dataclasses import dataclass

from game.engine.ecs.ruleset import Mode, Ruleset
from game.engine.mods.catalog import Catalog
from game.engine.world.memories import Memories
from game.engine.world.records import Replay, ReplaysWanted, Timed
from server.matches.context import Best, Setup
from server.matches.seat import Seat
from server.rooms.services import Services
from server.storage.records import Owner
from server.storage.store import StoredReplay


@dataclass
class ServerContext:
    services: Services
    setup: Setup

    @property
    def catalog(self) -> Catalog:
        return self.services.modes.catalog

    @property
    def paused(self) -> bool:
        return self.services.scheduler.paused

    @property
    def memories(self) -> Memories:
        return self.services.memories

    def mode(self) -> Mode:
        return self.services.modes.mode(self.setup.mode)

    def ruleset(self, endless: bool) -> Ruleset:
        return self.services.modes.ruleset(self.setup, endless)

    def new_number(self) -> int:
        return next(self.services.match_numbers)

    def new_seed(self) -> int:
        return int(self.services.random.integers(2**63))

    def record_life(self, seat: Seat) -> Best:
        board, scores = self.services.modes.board_of_lives(self.setup), self.services.records.scores
        rank = scores.add(board, owner := self._owner(seat), seat.id, int(seat.last_score))
        record = scores.get(board, owner.key)
        return Best(rank, record.score if record else None)

    def record_time(self, seat: Seat, timed: Timed) -> None:
        if not (board := self._board_of_times(seat, timed.choice)):
            return
        records, owner = self.services.records, self._owner(seat)
        if replay := timed.replay:
            stored = StoredReplay(board, *owner, str(replay.course), replay.seconds, replay.data)
            records.replays.add(stored)
        else:
            records.scores.add_time(board, owner, seat.id, timed.seconds)

    def find_replays(self, seat: Seat, wanted: ReplaysWanted) -> None:
        if board := self._board_of_times(seat, wanted.choice):
            for each in self.services.records.replays.best(board, wanted.course, self._owner(seat)):
                wanted.found.append(
                    Replay(wanted.choice, each.course, each.seconds, each.data, each.name)
                )

    def _board_of_times(self, seat: Seat, choice: str) -> str | None:
        """A bot has none, and nor has a round with an optional mod on."""
        modes = self.services.modes
        if seat.bot or modes.options_on(self.setup):
            return None
        return modes.board_of_times(self.setup, choice)

    def _owner(self, seat: Seat) -> Owner:
        return self.services.records.owner(seat.person, seat.name)
