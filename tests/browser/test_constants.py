from scripts import make_constants


def test_the_browsers_constants_are_those_of_the_python_declarations():
    written = make_constants.TARGET.read_text("utf-8")
    assert written == make_constants.source(), "run python -m scripts.make_constants"
