"""The questions that a world is asking, and who has answered what."""

import itertools
from collections.abc import Iterable

import msgspec

from game.engine.world.events import Answer
from netcode.protocol.display import Question


class Questions:
    def __init__(self) -> None:
        # For one entity, or for all. Each comes with the answers so far, by player's id.
        self._open: dict[int | None, tuple[Question, dict[int, int]]] = {}
        self._let_off: dict[int | None, int] = {}  # the number of a question, by entity
        self._numbers = itertools.count(1)

    def ask(self, text: str, answers: Iterable[str], entity: int | None) -> None:
        if isinstance(answers, str):
            raise TypeError(f"answers are a list, as in [{answers!r}, 'No']")
        text, *labels = (str(each).encode(errors="replace").decode() for each in (text, *answers))
        asked = {"number": next(self._numbers), "text": text, "answers": labels}
        try:
            self._open[entity] = msgspec.convert(asked, Question), {}
        except msgspec.ValidationError:
            raise ValueError(
                "a question has 300 characters at most, and up to 4 answers of 80 each"
            ) from None

    def withdraw(self, entity: int | None) -> None:
        """One player can be let off the question that is open to all."""
        if self._open.pop(entity, None) is None and entity and (shared := self._open.get(None)):
            self._let_off[entity] = shared[0].number

    def forget(self, entity: int) -> None:
        self._open.pop(entity, None)
        self._let_off.pop(entity, None)

    def clear(self) -> None:
        self._open.clear()
        self._let_off.clear()

    def shown_to(self, entity: int | None, player: int) -> Question | None:
        if not (found := self._open.get(entity) or self._open.get(None)):
            return None
        if self._let_off.get(entity) == found[0].number:
            return None
        return msgspec.structs.replace(found[0], picked=found[1].get(player))

    def answer(self, entity: int, player: int, number: int, index: int) -> Answer | None:
        """None if it is late, or not their first."""
        question = self.shown_to(entity, player)
        is_open = question and question.number == number and question.picked is None
        if not (question and is_open and 0 <= index < len(question.answers)):
            return None
        (self._open.get(entity) or self._open[None])[1][player] = index
        return Answer(entity, index, question.answers[index])
