"""A mod's question: a card over the game, with a button for each answer."""

from collections.abc import Callable
from functools import partial

from game.client.translations import Translations
from game.views.drawing import theme
from game.views.drawing.painter import Box, Layer, wrapped
from game.views.widgets.inputs import Button
from netcode.protocol.display import Question

LEFT, BOTTOM, WIDTH, GAP, ROW, SIZE = 110, 590, 580, 12, 58, 21


class AnswerButton(Button):
    def draw_label(self, layer: Layer, colour: int) -> None:
        size = 17 if len(wrapped(self.label(), (self.box.width - 16) / 17)) < 3 else 12
        layer.centred(self.label(), complex(*self.box.middle), self.box.width - 16, size, colour)


def answer_buttons(
    question: Question, say: Translations, pick: Callable[[int], None]
) -> list[Button]:
    width, top = (WIDTH - 3 * GAP) / 2, _buttons_top(question)
    return [
        AnswerButton(
            Box(LEFT + GAP + n % 2 * (width + GAP), top + n // 2 * (ROW + GAP), width, ROW),
            partial(_label, say, n, answer),
            partial(pick, n),
            primary=n == question.picked,
        )
        for n, answer in enumerate(question.answers)
    ]


def paint_question(layer: Layer, question: Question, say: Translations) -> None:
    text, width = say(question.text), WIDTH - 2 * GAP
    height = len(wrapped(text[:600], width / SIZE)) * SIZE * 1.25 + 2 * GAP
    top = _buttons_top(question) - height
    layer.card(Box(LEFT, top, WIDTH, BOTTOM - top))
    layer.centred(text, complex(LEFT + WIDTH / 2, top + height / 2), width, SIZE, theme.TEXT)


def _buttons_top(question: Question) -> float:
    return BOTTOM - -(-len(question.answers) // 2) * (ROW + GAP)


def _label(say: Translations, index: int, answer: str) -> str:
    return f"{index + 1}.  {say(answer)}"
