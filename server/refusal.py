"""How anything in the server says no to a client."""

from collections.abc import Container

from game.common.labels import printable
from game.common.names import LONGEST_NAME, is_usable
from netcode.protocol.notices import Refusal


class RefusedError(Exception):
    """`reason` is a translation key, and `details` fill in its blanks."""

    def __init__(self, reason: str, /, **details: str | int) -> None:
        super().__init__(reason, details)
        self.reason, self.details = reason, details

    def notice(self, final: bool = False) -> Refusal:
        return Refusal(self.reason, self.details, final)


def checked_name(typed: str, taken: Container[str] = ()) -> str:
    """For protocols that can say what is wrong with a name."""
    if not is_usable(name := printable(typed)):
        raise RefusedError("ERR_NICKNAME_NOT_VALID", most=LONGEST_NAME)
    if name in taken:
        raise RefusedError("ERR_DUPLICATED_NICKNAME", name=name)
    return name
