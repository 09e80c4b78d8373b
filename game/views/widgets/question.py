"""A mod's question: a card over the game, with a button for each answer or a field to type in."""

from collections.abc import Callable
from functools import partial

from game.client.translations import Translations
from game.views.drawing import theme
from game.views.drawing.painter import Box, Layer, wrapped
from game.views.widgets.inputs import Button, TextField
from netcode.protocol.display import LONGEST_ANSWER, Question

LEFT, BOTTOM, WIDTH, HIGHEST, GAP = 110, 590, 580, 88, 10
INNER = WIDTH - 2 * GAP
LINE = 1.25  # of the text's size
FIELD_HEIGHT, PAGER_HEIGHT = 40, 28


class AnswerButton(Button):
    size = 17

    def draw_label(self, layer: Layer, colour: int) -> None:
        layer.centred(
            self.label(), complex(*self.box.middle), self.box.width - 16, self.size, colour
        )


class QuestionCard:
    """`widgets` change with the page, where the answers do not fit on one."""

    def __init__(
        self, question: Question, say: Translations, answer: Callable[[int | str], None]
    ) -> None:
        self.question, self._say, self._answer = question, say, answer
        self.widgets: list[Button | TextField] = []
        self._text = say(question.text)[:600]
        self._size = 21 if len(wrapped(self._text, INNER / 21)) <= 4 else 15
        self._text_height = (
            len(wrapped(self._text, INNER / self._size)) * self._size * LINE + 2 * GAP
        )
        self._body_top: float = BOTTOM
        if question.typed:
            self._lay_out_field()
        elif question.answers:
            self._lay_out_answers(0)

    @property
    def top(self) -> float:
        return self._body_top - self._text_height

    def paint(self, layer: Layer) -> None:
        layer.card(Box(LEFT, self.top, WIDTH, BOTTOM - self.top))
        middle = complex(LEFT + WIDTH / 2, self.top + self._text_height / 2)
        layer.centred(self._text, middle, INNER, self._size, theme.TEXT)
        if entered := self.question.entered:
            at = complex(middle.real, self._body_top + FIELD_HEIGHT / 2)
            layer.centred(entered, at, INNER, 14, theme.ACCENT)

    def _lay_out_field(self) -> None:
        def send() -> None:
            if field.text.strip():
                self._answer(field.text)
                field.select_all()
                field.insert("")

        self._body_top = top = BOTTOM - GAP - FIELD_HEIGHT
        box = Box(LEFT + GAP, top, INNER - 110, FIELD_HEIGHT)
        field = TextField(box, "", partial(self._say, "question.type"), send, LONGEST_ANSWER)
        button = Box(LEFT + WIDTH - GAP - 100, top, 100, FIELD_HEIGHT)
        if self.question.picked is None:
            self.widgets = [field, Button(button, partial(self._say, "question.send"), send, True)]

    def _lay_out_answers(self, page: int) -> None:
        answers = enumerate(self.question.answers, 1)
        labels = [f"{n}.  {self._say(answer)[:160]}" for n, answer in answers]
        is_short = all(len(wrapped(label, (INNER / 3 - 24) / 14)) <= 2 for label in labels)
        across = 3 if len(labels) > 8 and is_short else 2
        width = (INNER + GAP) / across - GAP
        is_roomy = len(labels) <= 8 and _most_lines(labels, (width - 16) / 17) <= 2
        size = 17 if is_roomy else 14
        height = max(_most_lines(labels, (width - 16) / size) * size * LINE + 8, 56 * is_roomy)
        step, space = height + GAP / 2, BOTTOM - GAP / 2 - HIGHEST - self._text_height
        rows = -(-len(labels) // across)
        if is_paged := rows * step > space:
            rows = max(1, int((space - PAGER_HEIGHT - GAP / 2) // step))
        pages, bottom = -(-len(labels) // (rows * across)), BOTTOM - GAP / 2
        self._body_top = bottom - rows * step - is_paged * (PAGER_HEIGHT + GAP / 2)
        first, self.widgets = page % pages * rows * across, []
        for n, label in enumerate(labels[first : first + rows * across]):
            left, top = LEFT + GAP + n % across * (width + GAP), self._body_top + n // across * step
            is_picked, pick = first + n == self.question.picked, partial(self._answer, first + n)
            button = AnswerButton(
                Box(left, top, width, height), partial(str, label), pick, is_picked
            )
            button.size = size
            self.widgets.append(button)
        if is_paged:
            box = Box(LEFT + WIDTH / 2 - 60, BOTTOM - GAP - PAGER_HEIGHT, 120, PAGER_HEIGHT)
            label = f"{page % pages + 1}/{pages} →"
            self.widgets.append(
                Button(box, lambda: label, partial(self._lay_out_answers, page + 1))
            )


def _most_lines(labels: list[str], width: float) -> int:
    return max(len(wrapped(label, width)) for label in labels)
