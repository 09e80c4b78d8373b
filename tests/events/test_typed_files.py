"""Event files as teachers type them, and results as their spreadsheets read them."""

import tracemalloc

import pytest
from support.events import Page

from game.common.files import SettingsError, read_as, read_toml
from netcode.protocol.plan import Plan
from server.testing.harness import Harness

PLAN = 'code = "club"\nname = "Club"\n{}\n[[rounds]]\nmode = "marks"\nseconds = 1\n'


@pytest.mark.parametrize("time", ["2030-06-06 19:00", "2030-06-06T19:00", '"2030-06-06 19:00"'])
def test_a_time_without_seconds_is_told_to_add_them(tmp_path, time):
    (path := tmp_path / "late.toml").write_text(PLAN.format(f"starts_at = {time}"))
    with pytest.raises(SettingsError, match="with its seconds, as in 2030-06-06 19:00:00"):
        read_as(path, Plan)


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"])
@pytest.mark.parametrize("part", ["a.", '"\\"" . ', "'a'."])
def test_a_key_of_very_many_parts_is_refused_before_it_is_parsed(tmp_path, form, part):
    (path := tmp_path / "deep.toml").write_text(form.format(part * 30_000 + "a"))
    tracemalloc.start()
    try:
        with pytest.raises(SettingsError, match="more than 16 parts"):
            read_toml(path)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("shown", "comma", "row"),
    [
        ("3/8", False, "1,Ann,1,1,'3/8"),
        ("3/8", True, "1;Ann;1;1;'3/8"),
        ("8.1", True, "1;Ann;1;1;8,1"),
        ("0:21.924", False, "1,Ann,1,1,0:21.924"),
    ],
)
def test_a_score_keeps_its_meaning_in_a_spreadsheet(tmp_path, shown, comma, row):
    mod = f"def setup(mod): mod.add_mode('marks', show=lambda score: {shown!r})"
    (tmp_path / "marks.py").write_text(mod)
    (event := tmp_path / "club.toml").write_text(PLAN.format(""))
    with Harness([tmp_path / "marks.py"], settings={"events": [str(event)]}) as game:
        Page(game, "Ann", "club")
        host = Page.of_host(game)
        host.ask("game-start", code="club")
        game.run(3)
        assert host.csv(code="club", decimalComma=comma).splitlines()[1] == row
