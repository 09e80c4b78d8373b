"""What is drawn over the arena: the ranking, the minimap, the mode's values and the F3 figures."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from game.client.net.session import Session
from game.client.translations import Translations
from game.common.names import short_name
from game.components import Look, Player, Position, Shape
from game.components.palette import colour_in, emblem_of
from game.render.shapes import Figure
from game.views.drawing import theme
from game.views.drawing.painter import Box, Layer, width_of
from netcode.basics import TICK_RATE, VIEW_HEIGHT, VIEW_WIDTH
from netcode.protocol.display import (
    Alert,
    Gauge,
    Standing,
    Stopwatch,
    Style,
    TeamStanding,
    clock_text,
)

GLASS = 0.72  # the panels are see-through, since bullets fly under them
EDGE = 10
ROW = 18
MINIMAP, TRACK_MAP = 96, 140
GAUGE, ALERT_WIDTH = 90, 370  # the last ends before the ranking


def paint_standings(
    layer: Layer,
    say: Translations,
    box: Box,
    rows: tuple[Standing, ...],
    own_id: int,
    size: float,
    style_of: Callable[[int], Style] | None = None,
    teams: tuple[TeamStanding, ...] = (),
    others: Sequence[str] = (),
) -> None:
    """Rows from the top of the box, each 1.5 times the text's size. A name that has to be made
    short still differs from the `others`."""
    right, everyone = box.left + box.width, [*others, *(row.name for row in rows)]
    for number, row in enumerate(rows):
        y, own = box.top + (number + 0.5) * size * 1.5, row.id == own_id
        if own:
            band = Box(box.left, y - size * 0.75, box.width, size * 1.5)
            layer.panel(band, theme.ACCENT, 0.22, corner=5)
        colour = theme.TEXT if own else theme.QUIET
        layer.text(str(row.place), box.left + size * 2.2, y, size, colour, "right")
        if style_of:
            tint = colour_of_seat(row.id, style := style_of(row.id), teams)
            layer.shapes.add(emblem_of(style), box.left + size * 3, y, size * 0.42, tint)
        score = "" if row.score is None else say.number(row.score)
        room = box.width - size * (4.8 + max(1.8, width_of(score)))
        name = row.name if width_of(row.name) * size <= room else short_name(row.name, everyone)
        layer.text(name, box.left + size * 3.8, y, size, colour, most_width=room)
        layer.text(score, right - size / 2, y, size, colour, "right")


def colour_of_seat(seat: int, style: Style, teams: tuple[TeamStanding, ...]) -> int:
    return next((team.colour for team in teams if seat in team.members), colour_in(style))


def paint_frame(layer: Layer) -> None:
    """Covers all of the window but the sheet."""
    left, top, width, height = layer.window
    sides = Box(left, top, -left, height), Box(VIEW_WIDTH, top, -left, height)
    ends = Box(left, top, width, -top), Box(left, VIEW_HEIGHT, width, -top)
    for box in *sides, *ends:
        if box.width and box.height:
            layer.panel(box, theme.PANEL, corner=0)


def paint_team_scores(layer: Layer, session: Session, say: Translations) -> None:
    for number, team in enumerate(session.shown.board.teams):
        box = Box(layer.window.right - EDGE - 150, EDGE + 42 * number, 150, 38)
        layer.panel(box, theme.VOID, GLASS)
        layer.frame(box, team.colour, session.player_id in team.members)
        layer.text(say(team.name), box.left + 12, box.middle[1], 17, team.colour, most_width=85)
        layer.text(str(team.score), box.left + 138, box.middle[1], 24, anchor="right")


def paint_board(layer: Layer, session: Session, say: Translations) -> None:
    if session.shown.board.teams:
        paint_team_scores(layer, session, say)
        return
    rows = session.shown.board.rows[:11]
    box = Box(layer.window.right - EDGE - 184, EDGE, 184, 34 + ROW * len(rows))
    layer.panel(box, theme.VOID, GLASS)
    layer.text(say("hud.ranking"), box.left + 10, box.top + 15, 12)
    alive = say("hud.players", count=session.shown.board.players)
    layer.text(alive, box.left + box.width - 10, box.top + 15, 12, theme.QUIET, "right")
    paint_standings(
        layer,
        say,
        Box(box.left + 4, box.top + 28, box.width - 8, 0),
        rows,
        session.player_id,
        12,
        session.style_of,
        others=session.names,
    )


def paint_minimap(layer: Layer, session: Session) -> None:
    here = session.shown.world
    chase = here.backdrop.camera == "chase" or here.backdrop.perspective is not None
    if here.backdrop.camera == "whole":
        return
    scale = (TRACK_MAP if chase else MINIMAP) / max(here.backdrop.width, here.backdrop.height)
    width, height = here.backdrop.width * scale, here.backdrop.height * scale
    box = Box(layer.window.right - EDGE - width, VIEW_HEIGHT - EDGE - height, width, height)
    layer.panel(box, theme.VOID, GLASS, corner=4)
    layer.frame(box, theme.BORDER, corner=4)
    for path in here.backdrop.paths:
        if path.closed:
            xs, ys = np.array(path.points[:: 1 + len(path.points) // 100]).T * scale
            dx, dy = np.roll(xs, -1) - xs, np.roll(ys, -1) - ys
            layer.shapes.add_many(
                Figure.LINE, box.left + xs, box.top + ys, 1.5, theme.QUIET, 1, dx, dy
            )
    if tiles := here.tiles:  # A large level is sampled, since it has more tiles than pixels.
        step = math.ceil(max(tiles.codes.shape) / MINIMAP)
        down, across = tiles.solid[::step, ::step].nonzero()
        side = step * tiles.size * scale
        xs, ys = box.left + (across + 0.5) * side, box.top + (down + 0.5) * side
        layer.shapes.add_many(Figure.TILE, xs, ys, 0, theme.QUIET, 1, side / 2, side / 2)
    rows, position = here.rows(Player, Position, Look), here.columns(Position)
    xs, ys = box.left + position.x[rows] * scale, box.top + position.y[rows] * scale
    layer.shapes.add_many(
        Figure.HOOP, xs, ys, 3 if chase else 1.6, here.columns(Look).colour[rows], 1, 6
    )
    x, y = session.shown.camera
    left, right = max(0, x - VIEW_WIDTH / 2), min(here.backdrop.width, x + VIEW_WIDTH / 2)
    top, bottom = max(0, y - VIEW_HEIGHT / 2), min(here.backdrop.height, y + VIEW_HEIGHT / 2)
    view = Box(
        box.left + left * scale,
        box.top + top * scale,
        (right - left) * scale,
        (bottom - top) * scale,
    )
    layer.panel(view, theme.TEXT, 0 if chase else 0.1, corner=1)
    layer.shapes.add(
        Shape.BALL, box.left + x * scale, box.top + y * scale, 4 if chase else 2.5, theme.TEXT
    )


def paint_values(layer: Layer, session: Session, say: Translations) -> None:
    top = EDGE + 38 * _paint_turn(layer, session, say)
    for key, value in session.shown.hud_values().items():
        name = say(key)
        if isinstance(value, Alert):
            width = min(width_of(name) * 30, ALERT_WIDTH) + 40
            layer.panel(Box(400 - width / 2, 150, width, 56), theme.VOID, 0.7, corner=16)
            size = max(12, min(30, int(ALERT_WIDTH / max(1, width_of(name)))))
            layer.text(name, 400, 178, size, theme.GOLD, "center", ALERT_WIDTH + 1)
            continue
        if isinstance(value, Stopwatch):
            value = clock_text((session.shown.clock_tick - value.since) / TICK_RATE, 1)
        shown = "" if isinstance(value, Gauge) else say.find(str(value)) or say.number(value)
        name_width, value_width = min(width_of(name) * 13, 160), min(width_of(shown) * 20, 220)
        width = name_width + max(value_width, 24 if shown else GAUGE) + 32
        box = Box(layer.window.left + EDGE, top, width, 34)
        left, y, top = box.left + name_width + 20, box.middle[1], top + 38
        layer.panel(box, theme.VOID, GLASS)
        layer.text(name, box.left + 12, y, 13, theme.QUIET, most_width=161)
        layer.text(shown, left, y, 20, most_width=221)
        if isinstance(value, Gauge):
            layer.panel(Box(left, y - 6, GAUGE, 12), theme.BUTTON, corner=3)
            layer.panel(
                Box(left, y - 6, GAUGE * value.share, 12), theme.ACCENT, corner=3 * value.share
            )


def _paint_turn(layer: Layer, session: Session, say: Translations) -> bool:
    """Whose it is, and the time that is left for it or for a question. Returns whether there is."""
    turn, due = session.shown.hud.turn, session.shown.hud.due
    if not (turn or due):
        return False
    is_own = turn is not None and turn.seat == session.player_id
    name = short_name(turn.name, session.names) if turn else ""
    label = say("hud.your_turn" if is_own else "hud.turn_of", name=name) if turn else None
    label = label or say("hud.time_left")
    left = clock_text(math.ceil((due - session.shown.tick) / TICK_RATE)) if due else ""
    x, width = layer.window.left + EDGE, min(width_of(label) * 15, 250)
    layer.panel(Box(x, EDGE, width + 84, 34), theme.GOLD if is_own else theme.VOID, 0.85)
    colour = theme.VOID if is_own else theme.TEXT
    layer.text(label, x + 12, EDGE + 17, 15, colour, most_width=251)
    layer.text(left, x + width + 24, EDGE + 17, 20, colour)
    return True


def paint_clock(layer: Layer, session: Session) -> None:
    """The countdown, and then the time that is left."""
    to_go = (session.shown.world.round_began - session.shown.tick) / TICK_RATE
    if to_go > 0 and session.shown.world.round_began:
        layer.panel(Box(340, 120, 120, 120), theme.VOID, 0.7, corner=60)
        layer.text(str(math.ceil(to_go)), 400, 180, 80, theme.GOLD, "center")
    elif session.shown.ends is not None:
        left = math.ceil((session.shown.ends - session.shown.clock_tick) / TICK_RATE)
        layer.panel(Box(358, EDGE, 84, 34), theme.VOID, GLASS)
        layer.text(
            clock_text(left), 400, EDGE + 17, 20, theme.GOLD if left <= 5 else theme.TEXT, "center"
        )


def paint_banner(layer: Layer, text: str, y: float, colour: int = theme.TEXT) -> None:
    size = max(10.0, min(14.0, 540 / max(1.0, width_of(text))))
    width = min(width_of(text) * size, 550) + 28
    layer.panel(Box(VIEW_WIDTH / 2 - width / 2, y - 15, width, 30), theme.VOID, 0.75, corner=15)
    layer.text(text, VIEW_WIDTH / 2, y, size, colour, "center", 551)


def link_figures(
    session: Session, frame_seconds: float, say: Translations
) -> list[tuple[str, str]]:
    report = session.link_report()
    figures = {
        "link.wire": report.wire,
        "link.round_trip": report.round_trip is not None and f"{report.round_trip * 1000:.0f} ms",
        "link.loss": report.loss is not None and f"{report.loss:.0%}",
        "link.bytes": f"{report.bytes_per_second} B/s",
        "link.frame": f"{frame_seconds * 1000:.1f} ms",
        "link.mispredictions": report.mispredictions is not None and str(report.mispredictions),
    }
    return [(say(key), value or "–") for key, value in figures.items()]


def paint_figures(layer: Layer, figures: list[tuple[str, str]]) -> None:
    box = Box(layer.window.left + EDGE, VIEW_HEIGHT - 250, 174, ROW * len(figures) + 12)
    layer.panel(box, theme.VOID, 0.75)
    for number, (name, value) in enumerate(figures):
        y = box.top + 15 + number * ROW
        layer.text(name, box.left + 10, y, 12, theme.QUIET)
        layer.text(value, box.left + box.width - 10, y, 12, anchor="right")
