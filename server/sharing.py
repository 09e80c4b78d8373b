"""What holds on every node of a cluster: the join password, marks on people, and records.

Each fact has a name, and a rule for which of two versions stands. So nodes agree in the end, in
whatever order they hear of things.
"""

import hashlib
from typing import Any, NamedTuple

import msgspec

from server.host.controls import HostControls
from server.host.password import Password
from server.people.moderation import Moderation
from server.rooms.services import Services
from server.storage.store import Deletion, Mark, Record

UNDONE_SECONDS = 7 * 86_400  # for which an Undo is kept, for a node that was switched off


class JoinPassword(NamedTuple):
    set_at: float
    text: str


class PassSecret(NamedTuple):
    text: str


_KINDS: dict[str, Any] = {
    "password": JoinPassword,
    "secret": PassSecret,
    "mark": Mark,
    "deletion": Deletion,
    "record": Record,
}


class Sharing:
    def __init__(
        self, services: Services, controls: HostControls, password: Password, moderation: Moderation
    ) -> None:
        self._people, self._records = services.people, services.records
        self._controls, self._password, self._moderation = controls, password, moderation

    def facts(self) -> dict[str, object]:
        scores = self._records.scores
        facts: dict[str, object] = {"password": self._join_password}
        for secret in self._password.secrets:
            facts[f"secret {hashlib.sha256(secret.encode()).hexdigest()}"] = PassSecret(secret)
        for mark in self._people.marks():
            facts[f"mark {mark.key}"] = mark
        for deletion in scores.deletions.values():
            facts[f"deletion {deletion.owner} {deletion.board}"] = deletion
        for record in scores:
            facts[f"record {record.owner} {record.board}"] = record
        return facts

    def decode(self, name: str, data: bytes) -> object:
        return msgspec.json.decode(data, type=_KINDS.get(name.partition(" ")[0], object))

    def merge(self, facts: list[object]) -> None:
        marks_changed = False
        for fact in facts:
            match fact:
                case JoinPassword() if fact > self._join_password:
                    self._controls.adopt_password(fact.text, fact.set_at)
                case PassSecret(text):
                    self._password.secrets.add(text)
                case Mark():
                    marks_changed |= self._people.merge(fact)
                case Deletion():
                    self._records.merge_deletion(fact)
                case Record():
                    self._records.scores.merge(fact)
        if marks_changed:
            self._moderation.review()

    @property
    def _join_password(self) -> JoinPassword:
        preferences = self._controls.preferences
        return JoinPassword(preferences.password_set_at, preferences.join_password)
