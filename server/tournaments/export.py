"""An event's results as CSV that Excel opens properly."""

import csv
import io
import re
import unicodedata

from netcode.protocol.notices import EventView
from server.tournaments.bracket import final_standings

# What a spreadsheet would run as a formula, or turn into a number or a date.
_FILLER = r"(?:[\d\s.,:/%$()e+年月日-]|[ap]m|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_NOT_TEXT = re.compile(rf"[=+\-@#].*|true|false|(?=.*\d){_FILLER}+", re.DOTALL | re.IGNORECASE)


def results_csv(event: EventView) -> str:
    played = event.rounds[: len(event.rounds) - (event.phase == "playing")]
    header, cells = ["Place", "Name"], []
    for number, groups in enumerate(played, 1):
        title = f"Round {number} ({event.plan.rounds[number - 1].mode})"
        header += [f"{title} {part}" for part in ("group", "place", "score")]
        cells.append(
            {e.id: (n, e.place, _score(e.score)) for n, g in enumerate(groups, 1) for e in g}
        )
    names = {each.id: each.name for each in event.entrants}
    places = {row.id: row.place for row in final_standings(played, names)}
    text = io.StringIO()
    text.write("\ufeff")  # or Excel takes the file for the system's old code page
    writer = csv.writer(text)
    writer.writerow(header)
    for entrant in dict.fromkeys([*places, *names]):
        results = (cell for each in cells for cell in each.get(entrant, ("", "", "")))
        writer.writerow([places.get(entrant, ""), _text(names[entrant]), *results])
    return text.getvalue()


def _text(text: str) -> str:
    return f"'{text}" if _NOT_TEXT.fullmatch(unicodedata.normalize("NFKC", text)) else text


def _score(score: int | str | None) -> int | str | None:
    return f"'{score}" if isinstance(score, str) and score.startswith(tuple("=+-@")) else score
