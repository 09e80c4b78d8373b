"""Texts by key. A missing one falls back to English, and then to the key itself."""

import json
import locale
import os
import re
from collections.abc import Mapping, Sequence

import assets
from game.client.problem import Problem
from game.common.labels import printable
from game.common.names import short_name
from netcode.protocol.display import Standing, TeamStanding
from netcode.protocol.notices import Times

LANGUAGES = ("en", "zh-TW")
WINNERS_NAMED = 3


def system_language() -> str:
    name = os.environ.get("LANG") or locale.setlocale(locale.LC_CTYPE)
    return "zh-TW" if name.lower().startswith(("zh", "chinese")) else "en"


class Translations:
    def __init__(self, language: str) -> None:
        self.language = language if language in LANGUAGES else "en"
        self.from_mods: Mapping[str, Mapping[str, str]] = {}
        self._built_in: dict[str, dict[str, str]] = {
            each: json.loads((assets.FOLDER / "locales" / f"{each}.json").read_text("utf-8"))
            for each in LANGUAGES
        }

    def find(self, key: str) -> str | None:
        for language in (self.language, "en"):
            for source in (self.from_mods, self._built_in):
                if (text := source.get(language, {}).get(key)) is not None:
                    return text
        return None

    def __call__(self, key: str, /, **details: object) -> str:
        # Not str.format: a server supplies texts, and format would let it reach into objects.
        text = self.find(key) or key
        return re.sub(r"\{(\w+)\}", lambda blank: str(details.get(blank[1], blank[0])), text)

    def mode(self, name: str) -> str:
        return self.find(f"mode.{name}") or name.capitalize()

    def score(self, mode: str) -> str:
        return self.find(f"score.{mode}") or self("score.any")

    def records(self, mode: str) -> str:
        return self.find(f"records.{mode}") or self("rank.title")

    def own_time(self, times: Times | None, own: int, mode: str) -> str:
        """A player's best in a round, and why it is no record if it is none."""
        if not (times and (time := times.best.get(own))):
            return ""
        text = self(f"time.{mode}" if self.find(f"time.{mode}") else "time.any", time=time)
        options = ", ".join(map(self.choice, times.options))
        return f"{text}  ·  {self('room.unrecorded', options=options)}" if options else text

    def winners(self, standings: Sequence[Standing], together: bool = False) -> str:
        names = [row.name for row in standings if row.place == 1]
        key = "room.wins" if len(names) == 1 else "room.win_together" if together else "room.tie"
        if len(names) > 1:
            everyone, others = [row.name for row in standings], len(names) - WINNERS_NAMED
            names = [short_name(name, everyone) for name in names[:WINNERS_NAMED]]
            names[-1] += f" +{others}" if others > 0 else ""
        return self(key, names=", ".join(names)) if names else ""

    def winning_team(self, teams: Sequence[TeamStanding]) -> str:
        scores = sorted((team.score for team in teams), reverse=True)
        names = [self(team.name) for team in teams if team.score == scores[0]]
        key = "room.team_wins" if len(names) == 1 else "room.team_tie"
        return self(key, names=", ".join(names), score="–".join(map(str, scores))) if names else ""

    def choice(self, key: str, name: str | None = None) -> str:
        """What a choice is called, or one of its names."""
        return self.find(f"{key}.{name}" if name else f"choice.{key}") or (name or key).capitalize()

    def explain(self, problem: Problem) -> str:
        return printable(self(problem.key, **problem.details))
