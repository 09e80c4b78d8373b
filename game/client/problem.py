"""The one exception that reaches a screen."""


class Problem(Exception):
    """Something to tell the player: a translation key, and what fills its blanks."""

    def __init__(self, key: str, /, **details: object) -> None:
        super().__init__(key, details)
        self.key, self.details = key, details
