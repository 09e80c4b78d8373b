"""Texts by key. A missing one falls back to English, and then to the key itself."""

import ctypes
import functools
import locale
import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from babel import Locale, UnknownLocaleError, numbers
from babel.core import get_global

from game.client.problem import Problem
from game.common.labels import printable
from game.common.languages import BLANK, Languages, Text, names_of, read_languages, tidy_language
from game.common.names import short_name
from netcode.protocol.display import Standing, TeamStanding
from netcode.protocol.notices import Times

WINNERS_NAMED = 3
DECIMAL_TEXT = re.compile(r"[+−-]?[\d:]+\.\d+\+?")  # such as a lap time


def system_language() -> str:
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    name = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or ""
    return re.split("[.@]", name)[0]


def best_language(wanted: str, offered: Iterable[str]) -> str | None:
    """That very one, or else one in the same language and script, as zh-TW is for zh-HK."""
    if not (code := tidy_language(wanted)):
        return None
    same = [each for each in offered if _language_and_script(each) == _language_and_script(code)]
    return code if code in same else next(iter(same), None)


def _language_and_script(code: str) -> tuple[str, str]:
    likely, (language, *rest) = get_global("likely_subtags"), code.split("-")
    whole = likely.get(code.replace("-", "_")) or likely.get(language, language)
    return language, next((part for part in [*rest, *whole.split("_")] if len(part) == 4), "")


@functools.cache
def _rules_of(language: str) -> Locale:
    try:
        return Locale.parse(language, sep="-")
    except (ValueError, UnknownLocaleError):
        return Locale("en")


@functools.lru_cache(1024)
def _formatted(number: float, language: str) -> str:
    return numbers.format_decimal(number, locale=_rules_of(language))


class Translations:
    def __init__(self, language: str, languages: Languages | None = None) -> None:
        self._built_in = languages or read_languages()
        self.names = names_of(self._built_in)  # of the languages, by code
        self.language = best_language(language, self.names) or "en"
        self.from_mods: Mapping[str, Mapping[str, str]] = {}

    def find(self, key: str) -> str | None:
        return self._form(key, {})

    def __call__(self, key: str, /, **details: object) -> str:
        def filled(blank: re.Match[str]) -> str:
            value = details.get(blank[1], blank[0])
            return str(value) if blank[1].startswith("name") else self.number(value)

        # Not str.format: a server supplies texts, and format would let it reach into objects.
        return BLANK.sub(filled, self._form(key, details) or key)

    def number(self, value: object) -> str:
        """As this language writes it. Anything that is no number stays as it is."""
        rules = _rules_of(self.language)
        if isinstance(value, int | float) and not isinstance(value, bool):
            return _formatted(value, self.language)
        if DECIMAL_TEXT.fullmatch(text := str(value)):
            return text.replace(".", numbers.get_decimal_symbol(rules))
        return text

    def _form(self, key: str, details: Mapping[str, object]) -> str | None:
        for language in (self.language, "en"):
            for source in (self.from_mods, self._built_in):
                text: Text | None = source.get(language, {}).get(key)
                if isinstance(text, dict):
                    values = (details.get(name) for name in BLANK.findall(text["other"])[::-1])
                    count = next((each for each in values if isinstance(each, int | float)), 2)
                    form: Any = _rules_of(language).plural_form(count)
                    return text.get(form, text["other"])
                if text is not None:
                    return text
        return None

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
        own = self.find(f"{key}.{name}") if name else self.find(f"choice.{key}")
        return own or self.find(f"switch.{name}") or (name or key).capitalize()

    def explain(self, problem: Problem) -> str:
        return printable(self(problem.key, **problem.details))
