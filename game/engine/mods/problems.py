"""Gathers what the engine logs about mods, for the screens of those who do not read the log."""

import itertools
import logging
import traceback
from collections import deque
from pathlib import Path
from typing import NamedTuple, Self

from game.engine.advice import mod_files

MOST, LONGEST = 200, 600


class Note(NamedTuple):
    number: int
    text: str
    file: str  # the mod's, if it names one


class ModProblems(logging.Handler):
    """It listens within a `with` statement."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.notes: deque[Note] = deque(maxlen=MOST)
        self._numbers = itertools.count(1)

    def __enter__(self) -> Self:
        logging.getLogger("game.engine").addHandler(self)
        return self

    def __exit__(self, *_: object) -> None:
        logging.getLogger("game.engine").removeHandler(self)

    def take(self) -> list[str]:
        return [self.notes.popleft().text for _ in range(len(self.notes))]

    def emit(self, record: logging.LogRecord) -> None:
        text, named = record.getMessage(), ""
        if error := record.exc_info and record.exc_info[1]:
            frames = traceback.extract_tb(error.__traceback__)
            places = [f"{f.filename}, line {f.lineno}: " for f in frames if f.filename in mod_files]
            stop = "" if str(error).endswith((".", "?")) else "."
            text = f"{''.join(places[-1:])}{type(error).__name__}: {error}{stop} {text}"
        for file in [each for each in tuple(mod_files) if each in text]:
            named, path = file, Path(file)
            text = text.replace(file, f"{path.parent.name}/{path.name}")
        self.notes.append(Note(next(self._numbers), text[:LONGEST], named))
