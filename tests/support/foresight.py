"""Compares what a client showed of its own entity with what the server came to, tick for tick."""

import numpy as np

from support.games import where


class Foresight:
    """Stands in for the game wherever a test runs the clock."""

    def __init__(self, game, client):
        self._game, self._client = game, client
        self._shown, self._true = [], []

    def run(self, seconds):
        for _ in range(round(seconds * 120)):
            self._game.run(ticks=1)
            session = self._client.session
            if (match := self._game.room.match) and not match.ended and session.shown.playing:
                self._shown.append((session.shown.tick, complex(*session.shown.camera)))
                self._true.append((self._game.world.tick, where(self._client)))

    def worst_error(self):
        """In pixels. Without prediction, it is as far as the player moves in a round trip."""
        ticks, places = zip(*self._true, strict=True)
        shown = [(tick, place) for tick, place in self._shown if ticks[0] <= tick <= ticks[-1]]
        assert len(shown) > len(ticks) / 2
        assert abs(np.diff(places)).sum() > 100, "the player hardly moved"
        return max(abs(place - np.interp(tick, ticks, places)) for tick, place in shown)
