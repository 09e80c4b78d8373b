"""The host's switches, and what everyone is told of them."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from game.engine.ecs.timers import Timer, Timers
from game.names import LONGEST_NAME, printable, tidy_code
from netcode.protocol.notices import HostNews
from server.host.preferences import HostFile
from server.host.word_filter import WordFilter
from server.refusal import RefusedError

NEWS_SECONDS = 30  # for which an announcement or a gathering stands
MOST_WORDS, LONGEST_PASSWORD = 1000, 40


class HostControls:
    def __init__(self, file: HostFile, timers: Timers) -> None:
        self.preferences, self.news = file.values, HostNews()
        self.arena_is_open = True
        self.sites: tuple[str, ...] = ()
        self.changed: Callable[[], None] = lambda: None
        self._file, self._timers = file, timers
        self._filter = WordFilter(self.preferences.words)
        self._expiries: dict[str, Timer] = {}

    def news_for(self, is_trusted: bool) -> HostNews:
        password = self.preferences.join_password
        return replace(self.news, password=password) if password and is_trusted else self.news

    def tell(self, **news: Any) -> None:
        self.news = replace(self.news, **news)
        self.changed()

    def tell_for_a_while(self, field: str, text: str) -> None:
        self._expiries.pop(field, Timer()).cancel()
        self._expiries[field] = self._timers.after(NEWS_SECONDS, lambda: self.tell(**{field: ""}))
        self.tell(**{field: text})

    def is_the_password(self, typed: str) -> bool:
        """Like a code, it is read off a wall: letter case and spaces do not count."""
        return tidy_code(typed) == tidy_code(self.preferences.join_password)

    def set_password(self, typed: str) -> None:
        if len(password := printable(typed)) > LONGEST_PASSWORD:
            raise RefusedError("ERR_TOO_LONG", most=LONGEST_PASSWORD)
        self.preferences.join_password = password
        self._file.save()
        self.changed()

    def allows_name(self, name: str) -> bool:
        return not (self.preferences.filter_names and self._filter.objects_to(name))

    def set_filtering(self, on: bool) -> None:
        self.preferences.filter_names = on
        self._file.save()

    def edit_words(self, add: Iterable[str], remove: Iterable[str]) -> None:
        gone = {printable(word).lower() for word in remove}
        added = (printable(word).lower() for word in add)
        kept = (word for word in self.preferences.words if word.lower() not in gone)
        words = [word for word in dict.fromkeys([*kept, *added]) if word]
        if any(len(word.strip("*")) > LONGEST_NAME for word in words):
            raise RefusedError("ERR_TOO_LONG", most=LONGEST_NAME)
        if len(words) > MOST_WORDS:
            raise RefusedError("ERR_TOO_MANY_WORDS", most=MOST_WORDS)
        self.preferences.words, self._filter = words, WordFilter(words)
        self._file.save()
