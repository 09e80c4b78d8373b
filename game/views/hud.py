"""What is drawn over the arena: the ranking, the minimap, the mode's values and the F3 figures."""

from game.client.session import Session
from game.client.translations import Translations
from game.components import Age, Look, Player, Position, Shape
from game.palette import player_colour
from game.systems.shapes import Figure
from game.views import theme
from game.views.painter import Box, Layer, width_of
from netcode.basics import VIEW_HEIGHT, VIEW_WIDTH
from netcode.messages import Standing

GLASS = 0.55  # the panels are see-through, since bullets fly under them
EDGE = 10
ROW = 18
MINIMAP = 96


def paint_standings(
    layer: Layer, box: Box, rows: tuple[Standing, ...], own_id: int, size: float
) -> None:
    """Rows from the top of the box, each 1.5 times the text's size."""
    right = box.left + box.width
    for number, row in enumerate(rows):
        y, own = box.top + (number + 0.5) * size * 1.5, row.id == own_id
        if own:
            band = Box(box.left, y - size * 0.75, box.width, size * 1.5)
            layer.panel(band, theme.ACCENT, 0.22, corner=5)
        colour = theme.TEXT if own else theme.QUIET
        layer.text(str(row.place), box.left + size * 2.2, y, size, colour, "right")
        layer.shapes.add(
            Figure.HOOP, box.left + size * 3, y, size / 3, player_colour(row.id), 1, size
        )
        layer.text(
            row.name, box.left + size * 3.8, y, size, colour, most_width=box.width - size * 6.6
        )
        if row.score is not None:
            layer.text(str(row.score), right - size / 2, y, size, colour, "right")


def paint_board(layer: Layer, session: Session, say: Translations) -> None:
    rows = session.board.rows[:11]
    box = Box(VIEW_WIDTH - EDGE - 184, EDGE, 184, 34 + ROW * len(rows))
    layer.panel(box, theme.VOID, GLASS)
    layer.text(say("hud.ranking"), box.left + 10, box.top + 15, 12)
    alive = say("hud.alive", count=session.board.players)
    layer.text(alive, box.left + box.width - 10, box.top + 15, 12, theme.QUIET, "right")
    paint_standings(
        layer, Box(box.left + 4, box.top + 28, box.width - 8, 0), rows, session.player_id, 12
    )


def paint_minimap(layer: Layer, session: Session) -> None:
    here = session.world
    scale = MINIMAP / max(here.backdrop.width, here.backdrop.height)
    width, height = here.backdrop.width * scale, here.backdrop.height * scale
    box = Box(VIEW_WIDTH - EDGE - width, VIEW_HEIGHT - EDGE - height, width, height)
    layer.panel(box, theme.VOID, GLASS, corner=4)
    layer.frame(box, theme.BORDER, corner=4)
    rows, position = here.rows(Player, Position, Look), here.columns(Position)
    xs, ys = box.left + position.x[rows] * scale, box.top + position.y[rows] * scale
    layer.shapes.add_many(Figure.HOOP, xs, ys, 1.6, here.columns(Look).colour[rows], 1, 4)
    x, y = session.camera
    left, right = max(0, x - VIEW_WIDTH / 2), min(here.backdrop.width, x + VIEW_WIDTH / 2)
    top, bottom = max(0, y - VIEW_HEIGHT / 2), min(here.backdrop.height, y + VIEW_HEIGHT / 2)
    view = Box(
        box.left + left * scale,
        box.top + top * scale,
        (right - left) * scale,
        (bottom - top) * scale,
    )
    layer.panel(view, theme.TEXT, 0.1, corner=1)
    layer.shapes.add(Shape.BALL, box.left + x * scale, box.top + y * scale, 2.5, theme.TEXT)


def paint_values(layer: Layer, session: Session, say: Translations) -> None:
    here = session.world
    values = session.hud | here.hud_of(here.own)
    if here.own and here.has(here.own, Age):
        values = {"hud.age": here.get(here.own, Age).seconds} | values
    for number, (key, value) in enumerate(values.items()):
        name, shown = say(key), say(value) if isinstance(value, str) else str(value)
        name_width, value_width = min(width_of(name) * 13, 160), min(width_of(shown) * 20, 220)
        box = Box(EDGE, EDGE + number * 38, name_width + max(value_width, 24) + 32, 34)
        layer.panel(box, theme.VOID, GLASS)
        layer.text(name, box.left + 12, box.middle[1], 13, theme.QUIET, most_width=161)
        layer.text(shown, box.left + name_width + 20, box.middle[1], 20, most_width=221)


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
    box = Box(EDGE, VIEW_HEIGHT - 170, 174, ROW * len(figures) + 12)
    layer.panel(box, theme.VOID, 0.75)
    for number, (name, value) in enumerate(figures):
        y = box.top + 15 + number * ROW
        layer.text(name, box.left + 10, y, 12, theme.QUIET)
        layer.text(value, box.left + box.width - 10, y, 12, anchor="right")
