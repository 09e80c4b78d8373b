"""A screen between matches. It is rebuilt whenever what the server says of it changes."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from game.client.net.session import Session
from game.client.problem import Problem
from game.views.bases.screen import Screen
from game.views.drawing import theme
from game.views.drawing.painter import Box
from game.views.widgets.app import App
from game.views.widgets.wallpaper import paint_wallpaper
from netcode.protocol.commands import Command

Item = TypeVar("Item")


class Page(Screen):
    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app)
        self.session = session
        self._problem: Problem | None = None
        self._pages: dict[float, int] = {}  # of each list, by its right edge
        self._built: object = None
        self._rebuild_if_outdated()

    def content(self) -> object:
        return self.session.place

    def build(self) -> None:
        """Adds the widgets."""

    def paint_page(self) -> None: ...

    def send(self, command: Command) -> None:
        self._problem = None
        self.session.command(command)

    def add_command(self, box: Box, text: str, command: Command, primary: bool = False) -> None:
        self.add_button(box, text, partial(self.send, command), primary)

    def page_of(self, items: Sequence[Item], shown: int, right: float, y: float) -> Sequence[Item]:
        """For `build`: the items that fit, and a button that turns the page if there are more."""
        pages = max(1, -(-len(items) // shown))
        page = self._pages.setdefault(right, 0) % pages
        if pages > 1:
            turn = partial(self._turn_page, right, 1)
            self.add_button(Box(right - 70, y - 15, 70, 30), f"{page + 1}/{pages} →", turn)
        return items[page * shown : (page + 1) * shown]

    def paint_title(self, title: str, *cards: Box) -> None:
        layer = self.app.painter.dialog
        layer.text(title, 400, 46, 32, anchor="center", most_width=720)
        for card in cards:
            layer.card(card)

    def paint(self) -> None:
        self._rebuild_if_outdated()
        paint_wallpaper(self.app.painter.hud)
        self.paint_page()
        if self.session.refusals:
            self._problem = self.session.refusals.pop()
        problem = Problem("net.reconnecting") if self.session.reconnecting else self._problem
        if problem:
            text = self.say.explain(problem)
            self.app.painter.dialog.paragraph(text, Box(184, 530, 372, 62), 14, theme.DANGER)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        for right in self._pages:
            self._turn_page(right, (scroll_y < 0) - (scroll_y > 0))

    def _turn_page(self, right: float, step: int) -> None:
        self._pages[right] += step
        self._built = None

    def _rebuild_if_outdated(self) -> None:
        if self._built != (content := (self.content(), self.say.language)):
            self._built, self.widgets = content, []
            self.build()
