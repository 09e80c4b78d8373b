"""Gathers what the engine logs about mods, for the screens of those who do not read the log."""

import logging
import traceback
from collections import deque
from pathlib import Path
from typing import Self

from game.engine.advice import mod_files

MOST, LONGEST = 10, 600


class ModProblems(logging.Handler):
    """It listens within a `with` statement."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.count = 0
        self._recent: deque[str] = deque(maxlen=MOST)

    def __enter__(self) -> Self:
        logging.getLogger("game.engine").addHandler(self)
        return self

    def __exit__(self, *_: object) -> None:
        logging.getLogger("game.engine").removeHandler(self)

    def since(self, count: int) -> list[str]:
        return list(self._recent)[count - self.count :] if count < self.count else []

    def take(self) -> list[str]:
        taken, self.count = self.since(0), 0
        return taken

    def emit(self, record: logging.LogRecord) -> None:
        text = record.getMessage()
        if error := record.exc_info and record.exc_info[1]:
            frames = traceback.extract_tb(error.__traceback__)
            places = [f"{f.filename}, line {f.lineno}: " for f in frames if f.filename in mod_files]
            text = f"{''.join(places[-1:])}{type(error).__name__}: {error}. {text}"
        for file in map(Path, tuple(mod_files)):
            text = text.replace(str(file), f"{file.parent.name}/{file.name}")
        self._recent.append(text[:LONGEST])
        self.count += 1
