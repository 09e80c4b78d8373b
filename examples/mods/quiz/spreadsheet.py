"""Reads questions from a CSV file. Each row has a question, its right answer, and wrong ones."""

import csv
import io
from dataclasses import dataclass, field
from pathlib import Path

SEPARATORS = "\t", ";", ","  # A spreadsheet picks one of these, by its language.
HEADINGS = "question", "questions", "frage", "pregunta", "domanda", "vraag", "問題", "題目", "问题"
LONGEST_QUESTION, LONGEST_ANSWER, MOST_ANSWERS = 300, 80, 30  # that the game can show
LARGEST_FILE = 1_000_000  # bytes


@dataclass
class Question:
    text: str
    answers: list[str]  # The right one is first.


@dataclass
class Sheet:
    questions: list[Question] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def read_sheet(path: Path) -> Sheet:
    try:
        if path.stat().st_size > LARGEST_FILE:
            return Sheet(problems=[f"{path.name} is larger than 1 MB. Take some rows out."])
        text = path.read_text("utf-8-sig")
    except UnicodeError:
        advice = f'Save {path.name} again, and choose the type "CSV UTF-8".'
        return Sheet(problems=[advice])
    except OSError as error:
        return Sheet(problems=[f"{path.name} cannot be read: {error.strerror}."])
    readings = [questions_in(rows_in(text, separator), path.name) for separator in SEPARATORS]
    best = max(readings, key=lambda sheet: len(sheet.questions))
    if not best.questions:
        advice = "Each row needs a question, its right answer and a wrong one, in three columns."
        return Sheet(problems=[f"{path.name} has no question. {advice}", *readings[-1].problems])
    return best


def rows_in(text: str, separator: str) -> list[list[str]]:
    """Without spaces around the cells, and without any empty columns on the left."""
    csv.field_size_limit(LARGEST_FILE)
    rows = []
    for row in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True):
        rows.append([" ".join(cell.split()) for cell in row])
    filled = [row for row in rows if any(row)]
    margin = min((row.index(next(filter(None, row))) for row in filled), default=0)
    return [row[margin:] for row in rows]


def questions_in(rows: list[list[str]], file_name: str) -> Sheet:
    sheet = Sheet()
    for number, row in enumerate(rows, 1):
        if not any(row) or (not sheet.questions and is_a_heading(row)):
            continue
        text, right, *wrong = *row, ""
        answers = [right]
        for answer in wrong:
            if answer and answer not in answers:
                answers.append(answer)
        if fault := fault_of(text, answers):
            sheet.problems.append(f"Row {number} of {file_name} is skipped: {fault}.")
        else:
            sheet.questions.append(Question(text, answers))
    return sheet


def is_a_heading(row: list[str]) -> bool:
    is_a_title = not any(row[1:]) and not row[0].endswith(("?", "？"))
    return is_a_title or row[0].casefold().rstrip(":") in HEADINGS


def fault_of(text: str, answers: list[str]) -> str | None:
    if not text:
        return "it has no question"
    if not answers[0]:
        return "it has no right answer, in the cell after the question"
    if not 2 <= len(answers) <= MOST_ANSWERS:
        return f"it needs 1 to {MOST_ANSWERS - 1} wrong answers"
    if len(text) > LONGEST_QUESTION:
        return f"its question is longer than {LONGEST_QUESTION} characters"
    if max(map(len, answers)) > LONGEST_ANSWER:
        return f"an answer is longer than {LONGEST_ANSWER} characters"
    return None
