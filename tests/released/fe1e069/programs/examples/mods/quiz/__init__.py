"""A quiz. Each line of questions.txt is a question, its right answer, and up to three more."""

from pathlib import Path

from game.api import Answer, Backdrop, Component, Controls, Mod, RoundStart, world
from game.components import Lifetime, Position, Ring, Score, Text, VisibleTo

THINKING, READING = 10, 3  # seconds
QUESTIONS = Path(__file__).with_name("questions.txt")


class Clock(Component):
    right: str = ""


def begin(start: RoundStart) -> None:
    world().backdrop = Backdrop(600, 600, grid=0, camera="whole")
    lines = [line for line in QUESTIONS.read_text("utf-8-sig").splitlines() if "|" in line]
    world().random.shuffle(lines)
    ask_next(lines[:8])


def ask_next(lines: list[str]) -> None:
    if not lines:
        world().end_round()
        return
    question, *answers = [part.strip() for part in lines[0].split("|")]
    world().ask(question, world().random.permutation(answers))
    world().spawn(Clock(answers[0]), Position(300, 150), Ring(60, 0xF4E45C), Lifetime(THINKING))
    world().after(THINKING - 0.1, lambda: reveal(answers[0]))
    world().after(THINKING + READING, lambda: ask_next(lines[1:]))


def run_down(clock: Clock, ring: Ring, left: Lifetime) -> None:
    ring.share = left.seconds / THINKING


def mark(answer: Answer) -> None:
    """The sooner, the more points. Only the one who answered sees how it went."""
    (clock,) = world().entities(world().rows(Clock))
    left = world().get(clock, Lifetime).seconds
    points = (answer.text == world().get(clock, Clock).right) * round(50 + 5 * left)
    world().get(answer.entity, Score).points += points
    verdict = Text(f"+{points}", 48, 0x6FDD62) if points else Text("Wrong", 32, 0xFF5C7A)
    world().spawn(verdict, Position(300, 150), VisibleTo(answer.entity), Lifetime(left + READING))


def reveal(right: str) -> None:
    world().ask(None)
    world().spawn(Text(right, 48, width=560), Position(300, 330), Lifetime(READING))


def setup(mod: Mod) -> None:
    mod.add_mode("quiz", controls=Controls(stick=False), seats=60)
    mod.on(RoundStart, begin, mode="quiz")
    mod.on(Answer, mark, mode="quiz")
    mod.add_rule(run_down, mode="quiz", side="server")
