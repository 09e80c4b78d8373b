"""Answer quickly for more points. Each line of questions.txt has its right answer first."""

from pathlib import Path

from game.api import Answer, Backdrop, Controls, Mod, Resource, RoundStart, world
from game.components import Lifetime, Position, Ring, Score, Text, VisibleTo

QUESTIONS = Path(__file__).with_name("questions.txt")
MOST_QUESTIONS = 8
THINKING, READING = 10, 3  # seconds


class Quiz(Resource):
    right_answer: str = ""
    closes_at: float = 0.0


def begin(start: RoundStart) -> None:
    world().backdrop = Backdrop(600, 600, grid=0, camera="whole")
    lines = [line for line in QUESTIONS.read_text("utf-8-sig").splitlines() if "|" in line]
    world().random.shuffle(lines)
    ask_next(lines[:MOST_QUESTIONS])


def ask_next(lines: list[str]) -> None:
    if not lines:
        world().end_round()
        return
    question, *answers = [part.strip() for part in lines[0].split("|")]
    quiz = world().resource(Quiz)
    quiz.right_answer = answers[0]
    quiz.closes_at = world().time + THINKING
    world().ask(question, world().random.permutation(answers))
    world().spawn(Position(300, 150), Ring(60, 0xF4E45C), Lifetime(THINKING))
    world().after(THINKING, reveal)
    world().after(THINKING + READING, lambda: ask_next(lines[1:]))


def run_down(ring: Ring, left: Lifetime) -> None:
    ring.share = left.seconds / THINKING


def mark(answer: Answer) -> None:
    """Only the one who answered sees how it went."""
    quiz = world().resource(Quiz)
    seconds_left = quiz.closes_at - world().time
    if answer.text == quiz.right_answer:
        points = round(50 + 5 * seconds_left)
        world().get(answer.entity, Score).points += points
        verdict = Text(f"+{points}", 48, 0x6FDD62)
    else:
        verdict = Text("Wrong", 32, 0xFF5C7A)
    shown_for = Lifetime(seconds_left + READING)
    world().spawn(verdict, Position(300, 150), VisibleTo(answer.entity), shown_for)


def reveal() -> None:
    world().ask(None)
    right_answer = Text(world().resource(Quiz).right_answer, 48, width=560)
    world().spawn(right_answer, Position(300, 330), Lifetime(READING))


def setup(mod: Mod) -> None:
    mod.add_mode("quiz", controls=Controls(stick=False), seats=60)
    mod.on(RoundStart, begin)
    mod.on(Answer, mark)
    mod.add_rule(run_down, side="server")
