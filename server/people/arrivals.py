"""Finds the person for a token, and puts them back where they have a place."""

from server.people import tokens
from server.people.admission import Admission
from server.people.census import Census
from server.people.gathering import Gathering
from server.people.session import Peer, Session
from server.refusal import RefusedError
from server.rooms.services import Services
from server.tournaments.saved import Entrant
from server.tournaments.tournament import Tournament
from server.transport.ports import Caller

FORGETTING_SECONDS = 60


class Arrivals:
    def __init__(
        self, census: Census, admission: Admission, gathering: Gathering, services: Services
    ) -> None:
        self.sessions, self._census, self._gathering = census.sessions, census, gathering
        self._admission, self._people, self._cluster = admission, services.people, services.cluster
        admission.controls.password_changed = self._shut_out_absentees
        services.timers.every(FORGETTING_SECONDS, self._forget)

    def new_session(self, name: str, caller: Caller) -> tuple[Session, str]:
        """Returns it with its token."""
        token = tokens.new_token(self._cluster.url)
        return self.sessions.add(tokens.key_of(token), name, None, caller), token

    def session_for(self, token: str, name: str, caller: Caller, is_sent_here: bool) -> Session:
        """A token that another node has sent here is taken on trust: it is only a name for them."""
        key = tokens.key_of(token)
        if not (is_sent_here or self._people.is_remembered(key, self._census.key_holders())):
            raise RefusedError("ERR_SEAT_NOT_FOUND")
        person = self._people.of(key, self._census.name_held_by(key))
        return self.sessions.of(person) or self._begin_anew(key, name, caller)

    def connect(self, session: Session, peer: Peer, caller: Caller) -> None:
        self.sessions.resume(session, peer, caller)
        self._gathering.wake(session)

    def _begin_anew(self, key: str, name: str, caller: Caller) -> Session:
        """For someone whose last session has ended."""
        waiting = self._place_waiting_for(key)
        session = self.sessions.add(key, name, None, caller, has_a_place=bool(waiting))
        if waiting:
            tournament, entrant = waiting
            if tournament.bars(session.person):
                session.sent_out_of = tournament
            elif not entrant.needs_password or self._admission.is_welcome(session):
                session.admitted, entrant.needs_password = True, False
                self._census.placement.take_place(session, tournament, entrant)
        return session

    def _place_waiting_for(self, key: str) -> tuple[Tournament, Entrant] | None:
        """Not one that they have left, which waits until they join, nor a finished event's."""
        for tournament in reversed(list(self._census.tournaments)):
            for entrant in tournament.roster.everyone:
                if entrant.key == key and not entrant.left and tournament.phase != "finished":
                    return tournament, entrant
        return None

    def _shut_out_absentees(self) -> None:
        """Last week's places wait for their holders, who need this week's password."""
        self._admission.send_out_strangers()
        admitted = {each.person.key for each in self.sessions if each.admitted}
        for tournament in self._census.tournaments.every():
            if places := tournament.roster.everyone:
                for entrant in places:
                    entrant.needs_password = entrant.key not in admitted
                tournament.save()

    def _forget(self) -> None:
        self._people.free_old_names()
        self._people.forget_the_rest(self._census.key_holders())
