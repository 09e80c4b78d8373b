"""How anything in the server says no to a client."""

from netcode.protocol.notices import Refusal


class RefusedError(Exception):
    """`reason` is a translation key, and `details` fill in its blanks."""

    def __init__(self, reason: str, /, **details: str | int) -> None:
        super().__init__(reason, details)
        self.reason, self.details = reason, details

    def notice(self, final: bool = False) -> Refusal:
        return Refusal(self.reason, self.details, final)
