"""Checks what a worker has for players, and puts the server's own names in it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from game.common.labels import bot_label, printable
from game.common.names import LONGEST_NAME
from netcode.basics import WireError
from netcode.protocol import messages, snapshot
from netcode.protocol.display import Standing, TeamStanding
from netcode.protocol.notices import Board, Died, InAMatch, RoundEnded, Scene
from netcode.protocol.ranking import rank
from netcode.protocol.tiles import ChangedTiles, TileGrid, WholeLevel
from netcode.protocol.worker import Outcome
from netcode.transport.auth import LARGEST_SNAPSHOT
from server.matches.base import FIRST_STAND_IN, BaseMatch
from server.matches.seat import Seat

LONGEST_SCORE, LARGEST_SCORE, MOST_ROWS = 20, 10**15, 20
_notices = msgspec.json.Decoder(messages.Envelope[InAMatch])


@dataclass
class Known:
    """What one client has been sent, by which it reads the rest."""

    scene: Scene | None = None
    level: TileGrid | None = None


def checked_notice(text: str, match: BaseMatch, known: Known, levels: dict[str, TileGrid]) -> str:
    """Raises WireError, unless it is one that a match may send. `levels` are those of this step so
    far. A level is slow to check, and a match has only one."""
    notice = messages.decode(_notices, text).data
    match notice:
        case Scene():
            if notice.level and not known.level:
                raise WireError("a scene without its level")
            notice = replace(notice, match=match.number, mode=match.mode.name, settings={})
            known.scene = notice
        case WholeLevel():
            if levels and text not in levels:
                raise WireError("two levels at once")
            known.level = levels[text] = levels.get(text) or TileGrid.of(notice)
        case ChangedTiles(changes):
            tiles, kinds = (
                (known.level.codes.size, len(known.level.kinds)) if known.level else (0, 0)
            )
            if not (tiles and all(0 <= at < tiles and 0 <= kind < kinds for at, kind in changes)):
                raise WireError("a change to a tile that is not there")
        case Board():
            rows, seats = notice.rows[:MOST_ROWS], {s.id: s for s in match.ranked_seats()}
            notice = replace(notice, rows=_named(rows, seats), teams=_teams(notice.teams, match))
        case Died():
            notice = replace(notice, rank=None, best=None, place=None)
        case RoundEnded():
            raise WireError("only the arena's rounds end so")
    return messages.encode(notice)


def check_snapshot(data: bytes, known: Known) -> None:
    if not known.scene or len(data) > LARGEST_SNAPSHOT:
        raise WireError("a snapshot that is too large, or comes before its scene")
    snapshot.decode(data, known.scene.components, 1, known.scene.angles)


def checked_outcome(outcome: Outcome, match: BaseMatch) -> Outcome:
    """It has each of the match's seats once. One that was left out is last."""
    seats = {seat.id: seat for seat in match.ranked_seats()}
    given = {row.id: row for row in _named(outcome.results, seats)}
    rows = sorted(given.values(), key=lambda row: row.place)
    entries: list[tuple[int, str, int | str | None, object]]
    entries = [(row.id, row.name, row.score or 0, row.place) for row in rows]
    entries += ((seat.id, seat.name, 0, "last") for seat in seats.values() if seat.id not in given)
    merits = {id_: outcome.merits.get(id_, 0.0) for id_, *_ in entries}
    return Outcome(rank(entries), _teams(outcome.teams, match), merits)


def _named(rows: Iterable[Standing], seats: Mapping[int, Seat]) -> tuple[Standing, ...]:
    """Any row but a seat's is a bot that the match has added."""
    named = []
    for row in rows:
        if row.id in seats or row.id >= FIRST_STAND_IN:
            bot = bot_label(printable(row.name).removeprefix(bot_label("")))[:LONGEST_NAME]
            name = seats[row.id].name if row.id in seats else bot
            named.append(Standing(row.place, row.id, name, _shown(row.score)))
    return tuple(named)


def _shown(score: int | str | None) -> int | str | None:
    if isinstance(score, str):
        return printable(score[:LONGEST_SCORE])
    return score and _bounded(score)


def _bounded(score: int) -> int:
    return max(-LARGEST_SCORE, min(score, LARGEST_SCORE))


def _teams(teams: Iterable[TeamStanding], match: BaseMatch) -> tuple[TeamStanding, ...]:
    declared = {team.name: team for team in teams if team.name in match.mode.teams}
    return tuple(
        replace(team, score=_bounded(team.score), members=team.members[:1000])
        for team in declared.values()
    )
