"""Paint's buttons by number, which is how the Ball Game knows them."""

from collections.abc import Mapping

from game.api import Settings, World
from game.components import Position
from game.modes.paint.mode import Button, PaintSettings

MODE = "paint"


def button_count(settings: Mapping[str, Settings]) -> int:
    own = settings[MODE]
    assert isinstance(own, PaintSettings)
    return own.buttons


def owners(here: World) -> dict[int, int]:
    """The player's id on each button that is painted."""
    rows, button = here.rows(Button), here.columns(Button)
    pairs = zip(button.number[rows].tolist(), button.owner[rows].tolist(), strict=True)
    return {number: owner for number, owner in pairs if owner}


def centre_of(here: World, number: int) -> tuple[float, float] | None:
    rows, at = here.rows(Button), here.columns(Position)
    found = rows[here.columns(Button).number[rows] == number]
    return next(((at.x[row], at.y[row]) for row in found), None)
