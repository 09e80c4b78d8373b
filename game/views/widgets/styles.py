"""Two buttons that step through the colours and the emblems."""

from collections.abc import Callable

from game.client.net.session import Session
from game.components.palette import PLAYER_COLOURS, PLAYER_EMBLEMS, colour_in, emblem_of
from game.views.drawing import theme
from game.views.drawing.painter import Box, Layer
from game.views.widgets.app import App
from game.views.widgets.inputs import Button
from netcode.protocol.display import Style


class _Swatch(Button):
    def __init__(
        self, box: Box, look: Callable[[], tuple[int, int]], action: Callable[[], None]
    ) -> None:
        super().__init__(box, str, action)
        self._look = look

    def draw_label(self, layer: Layer, colour: int) -> None:
        shape, tint = self._look()
        layer.shapes.add(shape, *self.box.middle, 12, tint)


def style_buttons(app: App, session: Session, box: Box) -> list[Button]:
    def style() -> Style:
        return app.preferences.style or session.style_of(session.player_id or 1)

    def step(colours: int, emblems: int) -> None:
        colour, emblem = style()
        app.pick_style(
            ((colour + colours) % len(PLAYER_COLOURS), (emblem + emblems) % len(PLAYER_EMBLEMS))
        )

    half = box._replace(width=box.width / 2 - 4)
    return [
        _Swatch(half, lambda: (0, colour_in(style())), lambda: step(1, 0)),
        _Swatch(
            half._replace(left=box.left + box.width / 2 + 4),
            lambda: (emblem_of(style()), theme.TEXT),
            lambda: step(0, 1),
        ),
    ]
