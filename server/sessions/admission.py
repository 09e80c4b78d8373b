"""Whether someone may play on this server at all, and under which name."""

from game.names import NO_NAME, usable_name
from server.host.controls import HostControls
from server.refusal import RefusedError
from server.removals import Removals, check_not_removed
from server.sessions.registry import SessionRegistry
from server.sessions.session import Session

MOST_REMOVED = 1000


class Admission:
    def __init__(self, controls: HostControls, sessions: SessionRegistry) -> None:
        self.controls, self._sessions = controls, sessions
        self.removed = Removals(MOST_REMOVED)

    def check(self, session: Session, typed: str) -> str:
        """Returns their name. A protocol that can refuse none gets a plain one for a rude one."""
        if self.controls.preferences.join_password and not session.is_trusted:
            raise RefusedError("ERR_PASSWORD_NEEDED")
        self._sessions.check_place(session)
        is_rude = not (session.has_lobby or self._allows(typed))
        name = self.checked_name(session, NO_NAME if is_rude else typed)
        session.knows_password = True
        return name

    def checked_name(self, session: Session, typed: str) -> str:
        binding = (each for each in self.removed if session.key not in each.namesakes)
        check_not_removed(binding, session.key, typed)
        if not (session.given_name or self._allows(typed)):
            raise RefusedError("ERR_NAME_NOT_ALLOWED")
        return session.given_name or typed

    def _allows(self, typed: str) -> bool:
        return self.controls.allows_name(usable_name(typed, ()))
