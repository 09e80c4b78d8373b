"""Takes a world's times and replays to the records, and its replays back."""

from game.engine.ecs.events import Replay, ReplaysWanted, Timed
from server.rooms.modes import Setup
from server.rooms.seat import Seat
from server.rooms.services import Services
from server.storage.store import StoredReplay


def handle(services: Services, setup: Setup, seat: Seat, event: Timed | ReplaysWanted) -> None:
    """A round with an optional mod on is no match for the records."""
    if seat.bot or services.modes.has_options_on(setup):
        return
    records, board = services.records, services.modes.board_of_times(setup, event.choice)
    owner = records.owner(seat.person, seat.name)
    if isinstance(event, ReplaysWanted):
        best = records.replays.best(board, event.course, owner)
        event.found += (Replay(event.choice, r.course, r.seconds, r.data, r.name) for r in best)
    elif replay := event.replay:
        stored = StoredReplay(board, *owner, str(replay.course), replay.seconds, replay.data)
        records.replays.add(stored)
    else:
        records.scores.add_time(board, owner, seat.id, event.seconds)
