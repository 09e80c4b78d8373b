"""What mods remember from one round to the next, and through a restart."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np

from game.engine.advice import advise

MOST_KEYS, LARGEST_MEMORY = 200, 64_000  # for one mod; the last in bytes
Save = Callable[[str, str, str | None], None]  # a mod, a key, and the JSON or None to forget it


class Memories:
    """Each value is kept as JSON, so a mod always gets a copy of its own."""

    def __init__(self, texts: dict[str, dict[str, str]], save: Save = lambda *_: None) -> None:
        self._texts, self._save = texts, save  # by mod and key

    def get(self, mod: str, key: str, default: object) -> Any:
        text = self._texts.get(mod, {}).get(key)
        return default if text is None else json.loads(text)

    def put(self, mod: str, key: str, value: object) -> None:
        """Past a limit it raises ValueError, and all stays as it was."""
        if not isinstance(key, str):
            raise TypeError('remember takes a text and a value, as in remember("best", 7)')
        key.encode()  # A text that no file can hold is refused now, and not as it is saved.
        old = self._texts.get(mod, {})
        text = None if value is None else json.dumps(value, default=_plain)
        if isinstance(value, dict) and not all(isinstance(each, str) for each in value):
            advise("a dict's keys come back as texts. Write str(key) when you store and look up")
        new = {name: each for name, each in (old | {key: text}).items() if each is not None}
        size = sum(len(name.encode()) + len(each) for name, each in new.items())
        if len(new) > MOST_KEYS or size > LARGEST_MEMORY:
            raise ValueError(
                f"a mod can remember {MOST_KEYS} things, of {LARGEST_MEMORY // 1000} KB together. "
                "To forget one, write remember(key, None)"
            )
        if text != old.get(key):
            self._texts[mod] = new
            self._save(mod, key, text)


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    name = type(value).__name__
    raise TypeError(f"a {name} cannot be remembered. Use numbers, texts, lists and dicts")
