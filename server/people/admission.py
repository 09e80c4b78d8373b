"""Whether someone may be on this server at all, and under which name.

Rights are worked out each time, from the person's record and from what their client has shown.
"""

from game.common.lookalikes import look_alike
from game.common.names import NO_NAME, usable_name
from server.host.controls import HostControls
from server.people.placement import Placement
from server.people.session import Session
from server.people.sessions import SessionRegistry
from server.person import SERVER
from server.person_registry import People, check_not_removed
from server.refusal import RefusedError


class Admission:
    def __init__(
        self,
        controls: HostControls,
        people: People,
        sessions: SessionRegistry,
        placement: Placement,
    ) -> None:
        self.controls, self._people = controls, people
        self._sessions, self._placement = sessions, placement

    def knows_password(self, session: Session) -> bool:
        """The present one, which is so of everyone while there is none."""
        is_set = bool(self.controls.preferences.join_password)
        return not is_set or session.is_host or self.controls.is_the_password(session.password)

    def is_welcome(self, session: Session) -> bool:
        """Whether they could join a room or an event, given its code."""
        may_stay = session.admitted and not session.person.removed_from
        is_removed = session.person.is_removed_from(SERVER) and not session.admin
        return not is_removed and (may_stay or self.knows_password(session))

    def check_welcome(self, session: Session) -> None:
        if not self.is_welcome(session):
            is_removed = session.person.is_removed_from(SERVER)
            raise RefusedError("ERR_KICKED" if is_removed else "ERR_PASSWORD_NEEDED")

    def check(self, session: Session, typed: str) -> str:
        """Returns their name. A protocol that can refuse none gets a plain one for a rude one."""
        self.check_welcome(session)
        self._sessions.check_place(session)
        is_rude = not (session.has_lobby or self._allows(typed))
        name = self.checked_name(session, NO_NAME if is_rude else typed)
        session.admitted, session.person.name = True, usable_name(name, ())
        return name

    def checked_name(self, session: Session, typed: str) -> str:
        """A removed person's name is barred, except to someone else who had it already."""
        person = session.person
        if person.given_name:
            return person.given_name
        if not look_alike(usable_name(typed, ()), person.name):
            check_not_removed(person, typed, self._people.removed_from_server())
        if not self._allows(typed):
            raise RefusedError("ERR_NAME_NOT_ALLOWED")
        return typed

    def _allows(self, typed: str) -> bool:
        return self.controls.allows_name(usable_name(typed, ()))

    def send_out_strangers(self) -> None:
        """When the password changes, those who are in may stay."""
        for session in self._sessions:
            session.admitted &= session.joined
            if not (session.joined or session.is_idle or self.is_welcome(session)):
                self._placement.send_out(session, "ERR_PASSWORD_NEEDED")
