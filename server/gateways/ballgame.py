"""The Ball Game protocol, as its original page speaks it. Its clients play Paint in rooms."""

import uuid
from collections.abc import Mapping
from typing import Protocol

from game.api import Settings, World
from game.common.names import NO_NAME
from game.components.palette import player_colour
from netcode.basics import TICK_RATE, WireError
from netcode.legacy import ballgame
from netcode.protocol.notices import Notice, Refusal
from server.commands.rooms import RoomCommands
from server.commands.router import Router
from server.matches.match import Match
from server.people.session import Session
from server.people.sessions import SessionRegistry
from server.refusal import RefusedError
from server.rooms.room import Room
from server.rooms.services import Services
from server.transport.limits import BUSY_COMMAND
from server.transport.ports import Caller, Pipe

COLOUR_NAMES = {1: "Red", 2: "Green", 3: "Blue"}
LOOK_TICKS, REPEAT_TICKS = 6, TICK_RATE * 2 // 5  # a change goes at once; the same again, later


class Board(Protocol):
    """What this protocol needs of the mode that it plays."""

    MODE: str

    def button_count(self, settings: Mapping[str, Settings]) -> int: ...

    def owners(self, here: World) -> dict[int, int]: ...

    def centre_of(self, here: World, number: int) -> tuple[float, float] | None: ...


class BallClient:
    has_lobby = False

    def __init__(self, pipe: Pipe, sessions: SessionRegistry) -> None:
        self.id = str(uuid.uuid4())
        self.pipe = pipe
        self.session = sessions.add_guest(NO_NAME, self, Caller(pipe.caller.address))
        self.roster: object = None  # as last sent, and so on
        self.update, self.updated_at = "", 0

    def tell(self, notice: Notice) -> None:
        if isinstance(notice, Refusal):
            self.pipe.send(ballgame.encode("error", reasonKey=notice.reason_key))
            if notice.final:
                self.pipe.close()

    def refresh(self) -> None:
        """The gateway looks for changes by itself."""


class BallGameGateway:
    def __init__(
        self,
        sessions: SessionRegistry,
        router: Router,
        rooms: RoomCommands,
        services: Services,
        board: Board,
    ) -> None:
        self._sessions, self._router, self._rooms, self._services = (
            sessions,
            router,
            rooms,
            services,
        )
        self._board = board
        self._clients: dict[Pipe, BallClient] = {}

    def connect(self, pipe: Pipe) -> None:
        try:
            client = self._clients[pipe] = BallClient(pipe, self._sessions)
            pipe.send(ballgame.encode("connect", clientId=client.id))
        except RefusedError as error:
            pipe.send(ballgame.encode("error", reasonKey=error.reason))
            pipe.close()

    def knows(self, pipe: Pipe) -> bool:
        return pipe in self._clients

    def receive(self, pipe: Pipe, data: str | bytes) -> None:
        if not (client := self._clients.get(pipe)):
            return
        try:
            self._handle(client, ballgame.decode(data))
        except WireError:
            client.tell(Refusal("ERR_BAD_MESSAGE"))
        except RefusedError as error:
            client.tell(error.notice())

    def disconnect(self, pipe: Pipe) -> None:
        if client := self._clients.pop(pipe, None):
            self._sessions.dismiss(client.session)

    def after_tick(self) -> None:
        if self._services.timers.tick % LOOK_TICKS == 0:
            games: dict[Room, dict[str, object]] = {}
            for client in self._clients.values():
                if (
                    (room := client.session.room)
                    and client.session.seat
                    and not client.pipe.congested
                ):
                    games[room] = games.get(room) or self._describe(room)
                    self._send_changes(client, games[room])

    def _handle(self, client: BallClient, request: ballgame.Request) -> None:
        session = client.session
        self._router.charge(session, 1 if isinstance(request, ballgame.Play) else BUSY_COMMAND)
        match request:
            case ballgame.Create():
                room = self._rooms.open_drop_in(session, self._board.MODE)
                client.pipe.send(ballgame.encode("create", game=self._describe(room)))
            case ballgame.Join(code):
                room = self._rooms.join_playing(session, code or "", self._board.MODE)
                client.roster = None
                self._send_changes(client, self._describe(room))
            case ballgame.Play(number):
                if not (session.room and session.seat):
                    raise RefusedError("ERR_PERMISSION_DENY")
                match = session.room.match
                if isinstance(match, Match) and (
                    centre := self._board.centre_of(match.world, number)
                ):
                    match.tap(session.seat, *centre)

    def _send_changes(self, client: BallClient, game: dict[str, object]) -> None:
        if client.roster != (roster := (game["id"], game["clients"])):
            client.roster, client.update = roster, ""
            client.pipe.send(ballgame.encode("join", game=game))
        update, tick = ballgame.encode("update", game=game), self._services.timers.tick
        if update != client.update or tick >= client.updated_at + REPEAT_TICKS:
            client.update, client.updated_at = update, tick
            client.pipe.send(update)

    def _describe(self, room: Room) -> dict[str, object]:
        count = self._board.button_count(self._services.modes.settings)
        state = dict.fromkeys(map(str, range(1, count + 1)), "")
        if isinstance(room.match, Match):
            owners = self._board.owners(room.match.world)
            state |= {str(number): _colour(owner) for number, owner in owners.items()}
        clients = []
        for seat_id, seat in sorted(room.seats.items()):
            peer = isinstance(seat.occupant, Session) and seat.occupant.peer
            client_id = peer.id if isinstance(peer, BallClient) else f"seat-{seat_id}"
            clients.append({"clientId": client_id, "color": _colour(seat_id)})
        # The original's documentation says `states`, and its page reads `state`.
        facts = {"id": room.code, "balls": count, "clients": clients}
        return facts | {"state": state, "states": state}


def _colour(seat_id: int) -> str:
    return COLOUR_NAMES.get(seat_id) or f"#{player_colour(seat_id):06x}"
