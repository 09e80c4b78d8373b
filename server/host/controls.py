"""The host's switches, and what everyone is told of them."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from game.common.labels import printable
from game.common.lookalikes import look_alike
from game.common.names import LONGEST_NAME, tidy_code
from game.engine.ecs.timers import Timer, Timers
from netcode.protocol.commands import EditWords
from netcode.protocol.notices import HostNews
from server.host.preferences import HostFile
from server.host.word_filter import WordFilter
from server.refusal import RefusedError

NEWS_SECONDS = 30  # for which an announcement or a gathering stands
MOST_WORDS, MOST_REFUSED, LONGEST_PASSWORD = 1000, 20, 40


class HostControls:
    def __init__(self, file: HostFile, timers: Timers) -> None:
        self.preferences = file.values
        self.news = HostNews(no_new_rooms=not file.values.new_rooms)
        self.refused_names: deque[str] = deque(maxlen=MOST_REFUSED)  # for the host to allow
        self.changed: Callable[[], None] = lambda: None
        self.password_changed: Callable[[], None] = lambda: None
        self._file, self._timers = file, timers
        self._filter = WordFilter(self.preferences.words)
        self._expiries: dict[str, Timer] = {}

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
        self._file.is_lost = False
        if password != self.preferences.join_password:
            # Later than the last, even if that came from a node whose clock is ahead.
            self.adopt_password(
                password, max(time.time(), self.preferences.password_set_at + 0.001)
            )
        self._file.save()

    def adopt_password(self, password: str, set_at: float) -> None:
        self.preferences.join_password, self.preferences.password_set_at = password, set_at
        self._file.save_soon()
        self.password_changed()
        self.changed()

    def allow_new_rooms(self, allowed: bool) -> None:
        self.preferences.new_rooms = allowed
        self._file.save()
        self.tell(no_new_rooms=not allowed)

    def open_arena(self, is_open: bool) -> None:
        self.preferences.arena = is_open
        self._file.save()

    def open_studio(self, is_open: bool) -> None:
        self.preferences.studio = is_open
        self._file.save()

    def allows_name(self, name: str) -> bool:
        """One that is refused is noted, so that the host can allow it with one press."""
        if not (self.preferences.filter_names and self._filter.objects_to(name)):
            return True
        if any(look_alike(name, allowed) for allowed in self.preferences.allowed_names):
            return True
        if name not in self.refused_names:
            self.refused_names.append(name)
        return False

    def allows_text(self, text: str) -> bool:
        return not (self.preferences.filter_names and self._filter.objects_to_text(text))

    def set_filtering(self, on: bool) -> None:
        self.preferences.filter_names = on
        self._file.save()

    def edit_words(self, edit: EditWords) -> None:
        words = _edited(self.preferences.words, map(str.lower, edit.add), edit.remove)
        names = _edited(self.preferences.allowed_names, edit.allow, edit.disallow)
        self.preferences.words, self.preferences.allowed_names = words, names
        self._filter = WordFilter(words)
        for name in set(self.refused_names).intersection(names):
            self.refused_names.remove(name)
        self._file.save()


def _edited(words: list[str], add: Iterable[str], remove: Iterable[str]) -> list[str]:
    gone = {printable(word).lower() for word in remove}
    kept = [word for word in words if word.lower() not in gone]
    edited = [word for word in dict.fromkeys([*kept, *map(printable, add)]) if word]
    if any(len(word.strip("*")) > LONGEST_NAME for word in edited):
        raise RefusedError("ERR_TOO_LONG", most=LONGEST_NAME)
    if len(edited) > MOST_WORDS:
        raise RefusedError("ERR_TOO_MANY_WORDS", most=MOST_WORDS)
    return edited
