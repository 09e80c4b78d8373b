"""The questions that a world is asking, and who has answered what."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from game.engine.world.events import Answer
from netcode.protocol.display import LONGEST_ANSWER, LONGEST_QUESTION, MOST_ANSWERS, Question


class Asked(NamedTuple):
    question: Question
    answers: dict[int, Answer]  # by player's id, in the order in which they came
    let_off: set[int]  # the entities that it has been taken from


class Questions:
    def __init__(self) -> None:
        self._open: dict[int | None, Asked] = {}  # for one entity, or for all
        self._numbers = itertools.count(1)

    def ask(self, text: str, answers: Iterable[object], entity: int | None, typed: bool) -> Asked:
        if isinstance(answers, str):
            raise TypeError(f"answers are a list, as in [{answers!r}, 'No']")
        text, *labels = (str(each).encode(errors="replace").decode() for each in (text, *answers))
        if typed and labels:
            raise ValueError("a question has buttons or is typed, and cannot be both")
        if len(text) > LONGEST_QUESTION:
            raise ValueError(f"a question has {LONGEST_QUESTION} characters at most")
        if len(labels) > MOST_ANSWERS or any(len(each) > LONGEST_ANSWER for each in labels):
            raise ValueError(
                f"a question has up to {MOST_ANSWERS} answers, of {LONGEST_ANSWER} characters each"
            )
        question = Question(next(self._numbers), text, tuple(labels), typed=bool(typed))
        asked = self._open[entity] = Asked(question, {}, set())
        return asked

    def withdraw(self, entity: int | None) -> None:
        """One player can be let off the question that is open to all."""
        if self._open.pop(entity, None) is None and entity and (shared := self._open.get(None)):
            shared.let_off.add(entity)

    def close(self, asked: Asked) -> None:
        """Unless another has taken its place."""
        self._open = {entity: each for entity, each in self._open.items() if each is not asked}

    def forget(self, entity: int) -> None:
        self._open.pop(entity, None)

    def clear(self) -> None:
        self._open.clear()

    def shown_to(self, entity: int | None, player: int) -> Question | None:
        if not (asked := self._asked_of(entity)):
            return None
        if (answer := asked.answers.get(player)) is None or answer.again:
            return asked.question
        entered = answer.text if asked.question.typed else ""
        return msgspec.structs.replace(asked.question, picked=answer.index, entered=entered)

    def answer(self, entity: int, player: int, number: int, given: int | str) -> Answer | None:
        """`given` is a button's index, or a typed text. None if it is late, or not their first."""
        asked, question = self._asked_of(entity), self.shown_to(entity, player)
        if not (asked and question and question.number == number and question.picked is None):
            return None
        if isinstance(given, str) and question.typed and given:
            answer = asked.answers[player] = Answer(entity, 0, given)
        elif isinstance(given, int) and 0 <= given < len(question.answers):
            answer = asked.answers[player] = Answer(entity, given, question.answers[given])
        else:
            return None
        return answer

    def _asked_of(self, entity: int | None) -> Asked | None:
        asked = self._open.get(entity) or self._open.get(None)
        return None if asked is None or entity in asked.let_off else asked
