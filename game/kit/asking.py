"""Questions that a script asks, and waits for the answers to."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from game.components import Bot, Player
from game.engine.advice import advise
from game.engine.world.questions import Asked
from game.engine.world.world import world
from game.kit.players import is_alive, players
from game.kit.scripts import Interruption
from game.kit.turns import check_player, is_present, showing_time, tick_after, wait
from netcode.protocol.display import MOST_ANSWERS

Choices = Iterable[Any] | Mapping[str, Any] | None
USUAL_SECONDS = 30  # for a question outside of a turn


async def ask_everyone(
    question: str,
    choices: Choices = None,
    seconds: float | None = None,
    among: Iterable[int] | None = None,
) -> dict[int, Any]:
    """Returns the answers by player. Without `choices`, they are typed. It waits for nobody who has
    gone, and for no bot. With `among`, only those players see the question."""
    here, values = world(), _by_label(choices)
    if seconds is None:
        seconds = math.inf if here._hud.turn else USUAL_SECONDS
    if choices is not None and not values:
        return {}
    audience = [None] if among is None else list(filter(is_alive, among))
    asked = {
        each: here._questions.ask(question, values, each, choices is None) for each in audience
    }

    def everyone_has_answered() -> bool:
        return not any(_owes_an_answer(p, asked.get(p) or asked.get(None)) for p in players())

    try:
        with showing_time(here, tick_after(seconds)):
            await wait(seconds, until=everyone_has_answered)
    except Interruption as interruption:
        # Or the variable that is to take the answer would stay unset, or keep the last player's.
        if interruption.was_put_off:
            raise
        interruption.was_put_off = True
    finally:
        for each in asked.values():
            here._questions.close(each)
    answers = (answer for each in asked.values() for answer in each.answers.values())
    return {
        answer.entity: values.get(answer.text, answer.text)
        for answer in answers
        if here.has(answer.entity, Player) and not answer.again
    }


async def ask_player(
    player: int, question: str, choices: Choices = None, seconds: float | None = None
) -> Any:
    """Their answer, or None if they give none."""
    check_player(player, 'give a player from players() first, as in ask_player(player, "Why?")')
    return (await ask_everyone(question, choices, seconds, among=[player])).get(player)


def _by_label(choices: Choices) -> dict[str, Any]:
    if isinstance(choices, str | int | float):
        raise TypeError('choices are a list, as in ["Yes", "No"]. For a time, write seconds=20')
    if isinstance(choices, Mapping):
        values = {str(label): value for label, value in choices.items()}
    else:
        values = {str(each): each for each in (() if choices is None else choices)}
    if len(values) > MOST_ANSWERS:  # It may depend on the size of a class, so it is no error.
        advise(f"only the first {MOST_ANSWERS} choices are offered. In add_mode, set max_players")
    return dict(list(values.items())[:MOST_ANSWERS])


def _owes_an_answer(player: int, asked: Asked | None) -> bool:
    if not asked or player in asked.let_off or not is_present(player) or world().has(player, Bot):
        return False
    answer = asked.answers.get(world().get(player, Player).id)
    return answer is None or answer.again
