"""Boom car clients. Their event commands go to the same router as the native wire's."""

import msgspec

from netcode.basics import WireError
from netcode.legacy import boomcar
from netcode.protocol import commands
from server.commands.router import Router
from server.gateways.boomcar.client import Client, Socket, broadcast, identity, member, members
from server.gateways.boomcar.commentary import Commentary
from server.refusal import RefusedError
from server.sessions.registry import SessionRegistry
from server.timers import Timers
from server.tournaments.heat import Heat
from server.tournaments.registry import TournamentRegistry
from server.tournaments.tournament import Tournament

LOOK_TICKS = 12


class BoomCarGateway:
    def __init__(
        self,
        sessions: SessionRegistry,
        router: Router,
        tournaments: TournamentRegistry,
        timers: Timers,
    ) -> None:
        self._sessions, self._router, self._tournaments, self._timers = (
            sessions,
            router,
            tournaments,
            timers,
        )
        self._clients: dict[Socket, Client] = {}
        self._outdated: dict[Client, None] = {}
        self._races: dict[Heat, Commentary] = {}
        self._listed: tuple[object, msgspec.Raw] = None, msgspec.Raw()

    def connect(self, socket: Socket) -> None:
        """Raises RefusedError."""
        client = Client(socket, lambda client: self._outdated.setdefault(client))
        client.session, _ = self._sessions.admit("", client, socket.address)
        self._clients[socket] = client

    def receive(self, socket: Socket, message: object) -> None:
        if not (client := self._clients.get(socket)):
            return
        name, echo = "", None
        try:
            request = boomcar.decode(message)
            echo = request.hash
            name = request.name()
            answer = self._obey(client, name, request)
            socket.emit("result", boomcar.encode("result", {"command": name, **answer}, echo))
        except WireError:
            client.refuse(boomcar.MISUSE.get(name, "ERR_BAD_MESSAGE"), echo)
        except RefusedError as error:
            client.refuse(error.reason, echo)
        self._flush()

    def disconnect(self, socket: Socket) -> None:
        if client := self._clients.pop(socket, None):
            self._sessions.dismiss(client.session)
            self._outdated.pop(client, None)
            self._flush()

    def after_tick(self) -> None:
        self._flush()
        for heat, race in list(self._races.items()):
            if heat.match is None:
                del self._races[heat]
            elif (self._timers.tick + heat.match.number) % LOOK_TICKS == 0:
                race.look()

    def _obey(self, client: Client, name: str, request: boomcar.Request) -> dict[str, object]:
        session = client.session
        if name in boomcar.CAR_COMMANDS:
            self._router.charge(session)
            return self._drive(client, name, request.report())
        if name in boomcar.QUESTIONS:
            self._router.charge(session, 2)
            return {"members": self._members(session.event or self._tournaments.find(None))}
        self._router.obey(session, command := request.shared())
        if isinstance(command, commands.SetNickname) and not session.event:
            own = dict.fromkeys(("player_id", "playerId"), client.socket.id)
            client.sync(name, members=[{"nickname": session.name, **own, "rank": 0}])
        return {"members": self._members(session.event)} if session.event else {}

    def _drive(self, client: Client, name: str, report: boomcar.Report) -> dict[str, object]:
        """Outside a round there is nobody to tell, and a late report is no error."""
        session, heat = client.session, client.heat
        if not (session.event and (entrant := session.event.roster.of(session))):
            raise RefusedError("ERR_PERMISSION_DENY")
        if not (heat and heat.match and session.seat and session.room is heat):
            return {}
        if race := self._races.get(heat):
            return race.obey(client, entrant.id, name)
        if name == "game-end":
            heat.match.declare_done(session.seat)
        data = {
            "command": name,
            **identity(session.event, entrant.id),
            **msgspec.to_builtins(report),
        }
        broadcast(heat, data, but=None if name == "game-end" else client)
        return {}

    def _members(self, event: Tournament) -> msgspec.Raw:
        if self._listed[0] is not event.view():
            self._listed = event.view(), msgspec.Raw(msgspec.json.encode(members(event)))
        return self._listed[1]

    def _flush(self) -> None:
        if not self._outdated:
            return
        outdated, self._outdated = self._outdated, {}
        rosters: dict[Tournament, dict[int, str]] = {}
        for client in outdated:
            if not (event := client.session.event):
                client.heat, client.roster = None, {}
                continue
            if event not in rosters:
                rosters[event] = {each.id: each.name for each in event.roster if each.present}
            self._tell_roster(client, event, rosters[event])
            self._tell_round(client, event)

    def _tell_roster(self, client: Client, event: Tournament, roster: dict[int, str]) -> None:
        before, client.roster = client.roster, roster
        if roster.keys() - before.keys():
            client.sync("join-event", members=self._members(event))
        if roster.keys() != before.keys():
            client.sync("alert-client-amount", clientAmount=len(roster))
        elif roster != before:
            client.sync("set-nickname", members=self._members(event))

    def _tell_round(self, client: Client, event: Tournament) -> None:
        session, heat = client.session, client.session.room
        outcome = client.heat.outcome if client.heat else None
        if session.admin and event.saved.rounds and event.saved.rounds[-1] is not client.last_round:
            client.last_round = event.saved.rounds[-1]
            outcome = sum(event.saved.rounds[-1], ())
        if outcome is not None:
            rows = [member(event, each.id, each.place) | {"rise": each.rises} for each in outcome]
            client.sync("game-ranking", members=rows)
            client.heat = None
        if isinstance(heat, Heat) and heat.match and session.seat and heat is not client.heat:
            client.heat, client.held = heat, set()
            if heat.setup.mode == "race" and heat.match.world.backdrop.paths:
                self._races[heat] = self._races.get(heat) or Commentary(event, heat, heat.match)
            client.sync(
                "game-rise" if event.saved.rounds else "game-start",
                members=[member(event, id_, seat.id - 1) for id_, seat in heat.seat_of.items()],
                mode=heat.setup.mode,
                seconds=heat.setup.seconds,
                countdown=max(0, -heat.match.world.round_time),
            )
        elif session.entrant and event.phase == "playing":
            playing = (each.id for group in event.view().rounds[-1] for each in group)
            if session.entrant not in playing:
                client.socket.close()
