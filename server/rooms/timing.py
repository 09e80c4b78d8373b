"""Takes a world's times and replays to the records, and its replays back."""

from game.engine.ecs.events import Replay, ReplaysWanted, Timed
from server.rooms.modes import Setup
from server.rooms.seat import Seat
from server.rooms.services import Services
from server.storage.replays import StoredReplay


def handle(services: Services, setup: Setup, seat: Seat, event: Timed | ReplaysWanted) -> None:
    """A round with an optional mod on is no match for the records."""
    if not seat.occupant or services.modes.has_options_on(setup):
        return
    board = setup.board(event.choice)
    if isinstance(event, ReplaysWanted):
        best = services.replays.best(board, event.course, seat.name)
        event.found += (Replay(event.choice, r.course, r.seconds, r.data, r.name) for r in best)
    elif replay := event.replay:
        stored = StoredReplay(board, seat.name, str(replay.course), replay.seconds, replay.data)
        services.replays.add(stored)
    else:
        services.records.add_time(board, seat.name, seat.id, event.seconds)
