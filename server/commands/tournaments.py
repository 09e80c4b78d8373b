"""What each event command does, whichever wire it came by."""

from functools import partial

from game.names import tidy_code
from netcode.protocol import commands, notices
from netcode.protocol.plan import Plan
from server.cluster.interface import Neighbours, Whereabouts
from server.commands.password import Password
from server.refusal import RefusedError
from server.rooms.registry import Rooms
from server.sessions.registry import Guests
from server.sessions.session import Guest, checked_name
from server.tournaments.export import results_csv
from server.tournaments.registry import Programme
from server.tournaments.roster import Entrant
from server.tournaments.tournament import Event


class Steward:
    def __init__(
        self,
        programme: Programme,
        rooms: Rooms,
        guests: Guests,
        password: Password,
        neighbours: Neighbours,
    ) -> None:
        self._programme, self._rooms, self._guests = programme, rooms, guests
        self._password, self._neighbours = password, neighbours

    def obey(self, guest: Guest, command: commands.EventCommand) -> notices.Answer | None:
        match command:
            case commands.JoinEvent(code):
                self._programme.find(code).join(guest, guest.name)
            case commands.FollowEvent(code):
                self._follow(guest, self._programme.find(code))
            case commands.Watch(group) if guest.event:
                guest.event.watch(guest, group)
            case commands.SetNickname(nickname):
                self._name(guest, nickname)
            case commands.SetAdmin(password):
                self._password.check(password, guest.address)
                guest.admin = True
                guest.refresh()
                if event := guest.event:
                    if event.roster.of(guest):
                        event.leave(guest)
                    self._follow(guest, event)
                return self._listing()
        return None

    def obey_host(self, guest: Guest, command: commands.HostCommand) -> notices.Answer | None:
        if not guest.admin:
            raise RefusedError("ERR_PERMISSION_DENY")
        if isinstance(command, commands.ListEvents):
            return self._listing()
        if isinstance(command, commands.CreateEvent):
            create = partial(self._create, guest, command.plan)
            self._neighbours.locate(command.plan.code, create, guest.refuse)
            return None
        event = (not command.code and guest.event) or self._programme.find(command.code or None)
        match command:
            case commands.GameStart():
                event.start()
                self._follow(guest, event)
            case commands.GameRise():
                event.rise()
            case commands.RedoRound():
                event.redo()
            case commands.EndRound():
                event.end_round()
            case commands.KickEntrant():
                event.kick(_entrant(event, command.id))
            case commands.ReleaseEntrant():
                event.release(_entrant(event, command.id))
            case commands.RenameEntrant():
                event.rename(_entrant(event, command.id), command.nickname)
            case commands.LockEvent():
                event.saved.locked = command.locked
                event.changed()
            case commands.FillEvent():
                event.set_bots(command.players)
            case commands.CloseEvent():
                self._programme.remove(event)
                return self._listing()
            case commands.GetResults():
                return notices.Results(event.plan.code, results_csv(event.view()))
        return None

    def _create(self, guest: Guest, plan: Plan, elsewhere: Whereabouts | None) -> None:
        try:
            if elsewhere or self._programme.get(plan.code) or self._rooms.get(plan.code):
                raise RefusedError("ERR_CODE_TAKEN", code=tidy_code(plan.code))
            event = self._programme.create(plan)
        except RefusedError as error:
            guest.refuse(error)
            return
        if guest.wire:
            self._follow(guest, event)
            guest.tell(self._listing())

    def _follow(self, guest: Guest, event: Event) -> None:
        """The projector shows what the host is looking at."""
        event.follow(guest)
        if guest.admin:
            self._programme.feature(event)

    def _name(self, guest: Guest, nickname: str) -> None:
        if (event := guest.event) and (entrant := event.roster.of(guest)):
            if event.saved.locked:
                raise RefusedError("ERR_EVENT_LOCKED")
            event.rename(entrant, nickname)
        else:
            # It is not yet known which event they will enter.
            others = (each for each in self._guests if each.event or not each.room)
            taken = {each.name.casefold() for each in others if each is not guest}
            guest.name = checked_name(nickname, taken)
            guest.refresh()

    def _listing(self) -> notices.Events:
        events = [*self._neighbours.events(), *(event.facts() for event in self._programme)]
        by_code = {tidy_code(event.code): event for event in events}
        return notices.Events(tuple(by_code.values()), self._rooms.free_code())


def _entrant(event: Event, entrant_id: int) -> Entrant:
    if entrant := event.roster.get(entrant_id):
        return entrant
    raise RefusedError("ERR_PLAYER_NOT_FOUND")
