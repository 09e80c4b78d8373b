"""What a client is sent whole once, and after that only as it changes."""

from typing import Protocol

from netcode.protocol import messages
from netcode.protocol.notices import Notice


class Changing(Protocol):
    @property
    def version(self) -> int: ...

    def news_since(self, version: int | None) -> Notice: ...


Copy = tuple[Changing, int] | None  # which one a client has, and in which version


class Updates:
    """Clients that have the same version share one text."""

    def __init__(self) -> None:
        self.latest: Copy = None
        self._texts: dict[int | None, str] = {}  # by the version that a client has

    def follow(self, thing: Changing | None) -> None:
        if (latest := (thing, thing.version) if thing else None) != self.latest:
            self.latest, self._texts = latest, {}

    def text_for(self, copy: Copy) -> str:
        """The message that makes it the `latest`. Empty if there is nothing to tell."""
        if self.latest is None or copy == self.latest:
            return ""
        thing = self.latest[0]
        version = copy[1] if copy and copy[0] is thing else None
        if version not in self._texts:
            self._texts[version] = messages.encode(thing.news_since(version))
        return self._texts[version]
