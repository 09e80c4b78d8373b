"""An event's results as CSV that Excel opens properly."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping

from netcode.protocol.plan import CUP, Plan
from server.tournaments import cup
from server.tournaments.formats import format_of
from server.tournaments.results import Results
from server.tournaments.roster import Roster

# What a spreadsheet would run as a formula, or turn into a number or a date.
_FILLER = r"(?:[\d\s.,:/%$()e+年月日-]|[ap]m|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_NOT_TEXT = re.compile(rf"[=+\-@#].*|true|false|(?=.*\d){_FILLER}+", re.DOTALL | re.IGNORECASE)
# What it reads rightly: a number, a percentage, a lap's time or a place.
_FIGURE = re.compile(r"\d+(\.\d+)?%?|\d+:\d\d\.\d+|#\d+")


def results_csv(plan: Plan, roster: Roster, results: Results, decimal_comma: bool = False) -> str:
    """It has the heats of an unfinished round too, which do not count for the standings yet.
    Where people write 1,5 for 1.5, a spreadsheet expects semicolons between the cells."""
    counted, names = results.counted(), roster.names_by_id()
    standings, is_cup = format_of(plan).standings(counted, names), plan.format == CUP
    unfinished = results.rounds()[len(counted) :]
    begun = [tuple(tuple(e for e in group if e.place) for group in each) for each in unfinished]
    played = [*counted, *filter(any, begun)]
    columns: dict[str, Mapping[int, object]] = {
        "Place": {row.id: row.place for row in standings},
        "Name": {id_: _text(name) for id_, name in names.items()},
    }
    if is_cup:
        columns["Points"] = {row.id: row.score for row in standings}
    for number, groups in enumerate(played, 1):
        title = f"Round {number} ({plan.rounds[number - 1].mode})"
        columns[f"{title} group"] = {e.id: n for n, group in enumerate(groups, 1) for e in group}
        columns[f"{title} place"] = {e.id: e.place for group in groups for e in group}
        columns[f"{title} score"] = {
            e.id: _score(e.score, decimal_comma) for group in groups for e in group
        }
        if is_cup:
            columns[f"{title} points"] = cup.points_in(groups, plan.points)
    text = io.StringIO()
    text.write("\ufeff")  # or Excel takes the file for the system's old code page
    writer = csv.writer(text, delimiter=";" if decimal_comma else ",")
    writer.writerow(columns)
    for entrant in dict.fromkeys([*columns["Place"], *names]):
        writer.writerow(column.get(entrant, "") for column in columns.values())
    return text.getvalue()


def _text(text: str) -> str:
    return f"'{text}" if _NOT_TEXT.fullmatch(unicodedata.normalize("NFKC", text)) else text


def _score(score: int | str | None, decimal_comma: bool) -> int | str | None:
    if not isinstance(score, str):
        return score
    if _FIGURE.fullmatch(score):
        return score.replace(".", ",") if decimal_comma else score
    return _text(score)
