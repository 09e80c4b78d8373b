"""Answer quickly for more points. The questions are in questions.csv, from any spreadsheet."""

from pathlib import Path

from game.api import Answer, Backdrop, Controls, Mod, Resource, RoundStart, world
from game.api import add_script, ask_everyone, wait
from game.components import Lifetime, Position, Score, Text, VisibleTo

from .spreadsheet import Question, read_sheet

QUESTIONS = Path(__file__).with_name("questions.csv")
MOST_QUESTIONS = 8
THINKING, READING = 15, 3  # seconds


class Quiz(Resource):
    right_answer: str = ""
    closes_at: float = 0.0
    points: dict[int, int] = {}  # for this question, by player


def begin(start: RoundStart) -> None:
    world().backdrop = Backdrop(600, 600, grid=0, camera="whole")


async def play() -> None:
    sheet = read_sheet(QUESTIONS)
    for problem in sheet.problems[:5]:
        world().warn(problem)
    if len(sheet.problems) > 5:
        world().warn(f"{len(sheet.problems) - 5} more rows are skipped.")
    if not sheet.questions:
        world().ask(sheet.problems[0])
        await wait(THINKING)
    world().random.shuffle(sheet.questions)
    for question in sheet.questions[:MOST_QUESTIONS]:
        await ask(question)


async def ask(question: Question) -> None:
    quiz = world().resource(Quiz)
    quiz.right_answer = question.answers[0]
    quiz.closes_at = world().time + THINKING
    quiz.points = {}
    world().random.shuffle(question.answers)
    await ask_everyone(question.text, question.answers, THINKING)
    world().spawn(Text(quiz.right_answer, 48, width=560), Position(300, 330), Lifetime(READING))
    for player, points in quiz.points.items():
        world().get(player, Score).points += points
        verdict = Text(f"+{points}", 48, 0x6FDD62) if points else Text("Wrong", 32, 0xFF5C7A)
        world().spawn(verdict, Position(300, 120), VisibleTo(player), Lifetime(READING))
    await wait(READING)


def mark(answer: Answer) -> None:
    """The points wait until the end, or the ranking would give the right answer away."""
    quiz = world().resource(Quiz)
    share_left = (quiz.closes_at - world().time) / THINKING
    is_right = answer.text == quiz.right_answer
    quiz.points[answer.entity] = round(50 + 50 * share_left) if is_right else 0


def setup(mod: Mod) -> None:
    mod.add_mode("quiz", controls=Controls(stick=False), seats=60)
    mod.on(RoundStart, begin)
    mod.on(Answer, mark)
    add_script(mod, play)
