"""The quiz, with a teacher's questions as a spreadsheet saves them."""

import shutil

import pytest
from support.programs import ROOT

from game.components import Text
from game.engine.mods.problems import ModProblems
from server.testing import Sandbox

QUIZ = ROOT / "examples" / "mods" / "quiz"
ICE = [("Is ice cold?", ["Yes", "No"])]


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(QUIZ)
    from spreadsheet import read_sheet

    def read(data):
        (path := tmp_path / "q.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
        sheet = read_sheet(path)
        return [(each.text, each.answers) for each in sheet.questions], sheet.problems

    return read


@pytest.mark.parametrize(
    ("text", "questions"),
    [
        ("\ufeffIs ice cold?,Yes,No\r\n\r\n", ICE),
        ("Is ice cold?\tYes\tNo", ICE),
        ("Is ice cold?,Yes,No\rIs ice cold?,Yes,No\r", ICE * 2),
        ("sep=;\nClass 7b;;\nFrage;Richtig;Falsch\n Is ice cold? ; Yes ;;No;No;\n;;\n", ICE),
        (",,,\n,QUESTION,,Right,Wrong\n,Is ice cold?,,Yes,No", ICE),
        ("No.,Question text,Right,Wrong\n1,Ice is,Cold,Hot", [("Ice is", ["Cold", "Hot"])]),
        ("1.,Is ice cold?,Yes,No", ICE),
        ("Q,A,B\nIs ice cold?,Yes,No", ICE),
        ("a=1; b=2; a+b?,3,12", [("a=1; b=2; a+b?", ["3", "12"])]),
        ("What is 4 | 1?,5,4", [("What is 4 | 1?", ["5", "4"])]),
        ("Was ist 1,5 + 1?;2,5;3,5", [("Was ist 1,5 + 1?", ["2,5", "3,5"])]),
        ('"Say ""a, b""\n now?",x;y,z', [('Say "a, b" now?', ["x;y", "z"])]),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, text, questions):
    assert read(text) == (questions, [])


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("Why?,,Wrong,Worse", "no right answer"),
        ("Why?,Right", "needs 1 to 29 wrong answers"),
        ("Why?," + "x" * 200_000 + ",No", "an answer is longer than 80"),
        ("?" * 301 + ",Yes,No", "question is longer than 300"),
    ],
    ids=range(4),
)
def test_a_row_that_cannot_be_used_is_named_and_skipped(read, row, fault):
    questions, [problem] = read(f"{row}\nIs ice cold?,Yes,No\n")
    assert questions == ICE and problem.startswith("Row 1 of q.csv") and fault in problem


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_that_is_not_utf_8_gets_one_sentence(read, encoding):
    advice = 'Save q.csv again, and choose the type "CSV UTF-8".'
    assert read("Où est la clé ?;Ici;Là".encode(encoding)) == ([], [advice])


def test_the_quiz_marks_in_secret_and_tells_the_host_of_a_bad_row(tmp_path):
    shutil.copytree(QUIZ, quiz := tmp_path / "quiz")
    (quiz / "questions.csv").write_text("一加一？,二,三\nWhy?,,\n", "utf-8")
    with ModProblems() as problems, Sandbox([quiz], mode="quiz", endless=False) as game:
        ann, bo = game.join("Ann"), game.join("Bo")
        game.start()
        game.run(1.5)
        assert ann.question == "一加一？"
        ann.answer(ann.choices.index("二")), bo.answer(bo.choices.index("三"))
        game.run(1)
        seen = [set(each.world.columns(Text).text[each.world.rows(Text)]) for each in (ann, bo)]
        assert seen == [{"二", "+95"}, {"二", "Wrong"}]
        game.run_until(lambda: game.results, 5)
        assert [row.score for row in game.results] == [95, 0]
    [problem] = problems.take()
    assert problem.startswith("quiz: Row 2 of questions.csv is skipped")


def test_a_bad_row_does_not_change_the_separator_and_an_open_quote_is_named(read):
    assert read("Was ist 1,5 + 1,5?;3;2\nUnd 2,5 + 0,5?;3")[0] == [
        ("Was ist 1,5 + 1,5?", ["3", "2"])
    ]
    problem = 'Row 2 of q.csv has a " that is never closed.'
    assert read('Is ice cold?,Yes,No\nWhy?,"So,No\nHow?,So,No') == (ICE, [problem])
