"""Reads questions from a CSV file. Each row has a question, its right answer, and wrong ones."""

import csv
import io
import re
from dataclasses import dataclass, field
from pathlib import Path

SEPARATORS = "\t", ";", ","  # A spreadsheet picks one of these, by its language.
HEADINGS = (
    "q",
    "question",
    "questions",
    "frage",
    "pregunta",
    "domanda",
    "vraag",
    "問題",
    "題目",
    "问题",
)
QUESTION_MARKS = "?", "？"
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
    best = max(readings, key=likelihood)
    if not best.questions:
        advice = "Each row needs a question, its right answer and a wrong one, in three columns."
        return Sheet(problems=[f"{path.name} has no question. {advice}", *readings[-1].problems])
    return best


def likelihood(sheet: Sheet) -> tuple[int, int]:
    """The wrong separator cuts questions short, or finds none."""
    whole = [each for each in sheet.questions if each.text.endswith(QUESTION_MARKS)]
    return len(whole), len(sheet.questions)


def rows_in(text: str, separator: str) -> list[list[str]]:
    """Without spaces around the cells, and without the columns that are empty in every row."""
    csv.field_size_limit(LARGEST_FILE)
    rows = []
    for row in csv.reader(io.StringIO(text + "\n"), delimiter=separator, skipinitialspace=True):
        rows.append([cell.strip(" \t") for cell in row])
    in_use = {column for row in rows for column, cell in enumerate(row) if cell}
    return [[cell for column, cell in enumerate(row) if column in in_use] for row in rows]


def questions_in(rows: list[list[str]], file_name: str) -> Sheet:
    sheet, first_column = Sheet(), 0
    for number, cells in enumerate(rows, 1):
        row = [" ".join(cell.split()) for cell in cells]
        if any(cell.endswith("\n") for cell in cells[-1:]) and number == len(rows):
            sheet.problems.append(f'Row {number} of {file_name} has a " that is never closed.')
            break
        if not sheet.questions and any(map(is_a_heading, row[:2])):
            first_column = 0 if is_a_heading(row[0]) else 1
            continue
        if not any(row) or (not sheet.questions and is_a_title(row)):
            continue
        text, right, *wrong = *row[1 if is_numbered(row) else first_column :], "", ""
        answers = [right]
        for answer in wrong:
            if answer and answer not in answers:
                answers.append(answer)
        if fault := fault_of(text, answers):
            sheet.problems.append(f"Row {number} of {file_name} is skipped: {fault}.")
        else:
            sheet.questions.append(Question(text, answers))
    return sheet


def is_a_heading(cell: str) -> bool:
    """Such as "Question" or "Question text"."""
    words = cell.casefold().rstrip(":").split()
    return 0 < len(words) <= 2 and words[0] in HEADINGS and "".join(words).isalpha()


def is_a_title(row: list[str]) -> bool:
    return not any(row[1:]) and not row[0].endswith(QUESTION_MARKS)


def is_numbered(row: list[str]) -> bool:
    return (
        len(row) > 1 and bool(re.fullmatch(r"\d+\.?", row[0])) and row[1].endswith(QUESTION_MARKS)
    )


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
