"""Boom car clients. Their event commands go to the same router as the native protocol's."""

import re

import msgspec

from game.engine.ecs.timers import Timers
from netcode.basics import WireError
from netcode.legacy import boomcar
from netcode.protocol import commands
from server.commands.router import Router
from server.gateways.boomcar.client import Client, Clients
from server.gateways.boomcar.commentary import Commentary, Telemetry
from server.matches.match import Match
from server.people.sessions import SessionRegistry
from server.refusal import RefusedError
from server.tournaments.heat import Heat
from server.tournaments.registry import TournamentRegistry
from server.tournaments.tournament import Tournament
from server.transport.ports import Socket

LOOK_TICKS = 12


# Boom car's own client sends this where the event's code belongs.
SERVERS_URL = re.compile(r"\w+://[^/?]+/?")


class BoomCarGateway:
    def __init__(
        self,
        sessions: SessionRegistry,
        router: Router,
        tournaments: TournamentRegistry,
        timers: Timers,
        cars: Telemetry,
    ) -> None:
        self._sessions, self._router, self._tournaments, self._timers = (
            sessions,
            router,
            tournaments,
            timers,
        )
        self._clients: dict[Socket, Client] = {}
        self._by_key, self._cars = Clients(), cars
        self._outdated: dict[Client, None] = {}
        self._races: dict[Heat, Commentary] = {}
        self._listed: tuple[object, msgspec.Raw] = None, msgspec.Raw()

    def connect(self, socket: Socket) -> None:
        """Raises RefusedError."""
        client = Client(socket, lambda client: self._outdated.setdefault(client))
        client.session = self._sessions.add_guest("", client, socket.caller)
        self._clients[socket] = self._by_key[client.session.person.key] = client

    def receive(self, socket: Socket, message: object) -> None:
        if not (client := self._clients.get(socket)):
            return
        name, echo = "", None
        try:
            request = boomcar.decode(message)
            echo = request.hash
            name = request.name()
            answer = self._handle(client, name, request)
            socket.emit(
                "result", text := boomcar.encode("result", {"command": name, **answer}, echo)
            )
            if "members" in answer:
                self._router.count_answer(client.session, len(text))
        except WireError:
            client.refuse(boomcar.MISUSE.get(name, "ERR_BAD_MESSAGE"), echo)
        except RefusedError as error:
            client.refuse(error.reason, echo)
        self._flush()

    def disconnect(self, socket: Socket) -> None:
        if client := self._clients.pop(socket, None):
            self._sessions.dismiss(client.session)
            del self._by_key[client.session.person.key]
            self._outdated.pop(client, None)
            client.reminder.cancel()
            self._flush()

    def after_tick(self) -> None:
        self._flush()
        for heat, race in list(self._races.items()):
            if heat.match is None:
                del self._races[heat]
            elif (self._timers.tick + heat.match.number) % LOOK_TICKS == 0:
                race.look()

    def _handle(self, client: Client, name: str, request: boomcar.Request) -> dict[str, object]:
        session = client.session
        if name in boomcar.CAR_COMMANDS:
            self._router.charge(session)
            return self._drive(client, name, request.report())
        if name in boomcar.QUESTIONS:
            self._router.charge(session, 2)
            self._router.check_budget(session)
            # Names are for those who have joined, and for the host.
            event = session.tournament or (self._tournaments.find(None) if session.admin else None)
            return {"members": self._members(event) if event else []}
        command = request.shared()
        if isinstance(command, commands.JoinEvent) and SERVERS_URL.fullmatch(command.code):
            command = commands.JoinEvent(self._tournaments.default_code)
        self._router.handle(session, command)
        if isinstance(command, commands.SetNickname) and not session.tournament:
            own = dict.fromkeys(("player_id", "playerId"), client.socket.id)
            client.sync(name, members=[{"nickname": session.name, **own, "rank": 0}])
        if session.tournament and self._router.may_answer(session):
            return {"members": self._members(session.tournament)}
        return {}

    def _drive(self, client: Client, name: str, report: boomcar.Report) -> dict[str, object]:
        """Outside a round there is nobody to tell, and a late report is no error."""
        session, heat = client.session, client.heat
        if not (session.tournament and (entrant := session.entrant)):
            raise RefusedError("ERR_PERMISSION_DENY")
        if not (heat and heat.match and session.seat and session.room is heat):
            return {}
        if race := self._races.get(heat):
            return race.handle(client, entrant.id, name)
        if name == "game-end":
            heat.match.declare_done(session.seat)
        data = {
            "command": name,
            **self._by_key.identity(session.tournament, entrant.id),
            **msgspec.to_builtins(report),
        }
        self._by_key.broadcast(heat, data, but=None if name == "game-end" else client)
        return {}

    def _members(self, tournament: Tournament) -> msgspec.Raw:
        if self._listed[0] is not tournament.view():
            self._listed = (
                tournament.view(),
                msgspec.Raw(msgspec.json.encode(self._by_key.members(tournament))),
            )
        return self._listed[1]

    def _flush(self) -> None:
        if not self._outdated:
            return
        outdated, self._outdated = self._outdated, {}
        rosters: dict[Tournament, dict[int, str]] = {}
        for client in outdated:
            if not (tournament := client.session.tournament):
                client.heat, client.roster = None, {}
                continue
            if tournament not in rosters:
                rosters[tournament] = {
                    each.id: each.name for each in tournament.roster if not each.left
                }
            self._tell_roster(client, tournament, rosters[tournament])
            self._tell_round(client, tournament)

    def _tell_roster(self, client: Client, tournament: Tournament, roster: dict[int, str]) -> None:
        """This protocol can only send the whole list, so changes are gathered to fit the budget."""
        budget, now = client.session.budget, self._timers.seconds
        client.reminder.cancel()
        if wait := budget.wait_for_news(now):
            client.reminder = self._timers.after(wait, client.refresh)
            return
        before, client.roster, size = client.roster, roster, 0
        if roster.keys() - before.keys():
            size += client.sync("join-event", members=self._members(tournament))
        elif any(before[id_] != name for id_, name in roster.items()):
            size += client.sync("set-nickname", members=self._members(tournament))
        if roster.keys() != before.keys():
            size += client.sync("alert-client-amount", clientAmount=len(roster))
        budget.count_news(now, size)

    def _tell_round(self, client: Client, tournament: Tournament) -> None:
        session, heat = client.session, client.session.room
        rounds, outcome = tournament.view().rounds, None
        if client.heat and client.heat.outcome is not None:
            outcome = client.heat.outcome
        latest = tournament.results.latest
        if (
            session.admin
            and latest
            and tournament.results.is_complete
            and latest is not client.last_round
        ):
            client.last_round, outcome = latest, sum(rounds[-1], ())
        if outcome is not None:
            names = tournament.roster.names_by_id()
            rows = [
                self._by_key.member(tournament, each.id, each.place) | {"rise": each.rises}
                for each in outcome
                if each.id in names
            ]
            client.sync("game-ranking", members=rows)
            client.heat = None
        if isinstance(heat, Heat) and heat.match and session.seat and heat is not client.heat:
            client.heat, client.held = heat, set()
            if heat.setup.mode == self._cars.MODE and heat not in self._races:
                assert isinstance(heat.match, Match)
                self._races[heat] = Commentary(
                    tournament, heat, heat.match, self._by_key, self._cars
                )
            client.sync(
                "game-rise" if tournament.round > 1 else "game-start",
                members=[
                    self._by_key.member(tournament, id_, seat.id - 1)
                    for id_, seat in heat.seat_of.items()
                    if not seat.removed
                ],
                mode=heat.setup.mode,
                seconds=heat.setup.seconds,
                countdown=heat.match.countdown,
            )
        elif (
            session.entrant
            and tournament.phase == "playing"
            and not tournament.format.everyone_plays
        ):
            playing = (each.id for group in tournament.view().rounds[-1] for each in group)
            if session.entrant.id not in playing:
                client.socket.close()
