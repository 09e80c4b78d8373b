"""From what a worker has declared to a game that rooms can play."""

import functools
from collections.abc import Callable

from msgspec.structs import replace

from game.common.labels import printable
from game.common.languages import read_languages, tidy_language
from game.engine.ecs.ruleset import Mode
from game.engine.media.mod_file import SOUND_SUFFIXES
from game.engine.mods.texts import ABOUT_A_MODE, LONGEST_ABOUT, LONGEST_TITLE, Texts
from netcode.protocol.worker import Declaration
from server.rooms.remote_game import RemoteGame
from server.studio.playing.remote_match import RemoteMatch
from server.studio.playing.worker import Worker
from server.studio.projects.content import Content, has_suffix

MOST_SEATS, MOST_TEXT = 60, 50_000  # the last in characters
# The first parts of all our own keys, such as "menu" of "menu.stop".
OURS = {key.partition(".")[0] for key in read_languages()["en"]}
OURS.update(ABOUT_A_MODE)


def remote_game(
    name: str,
    title: str,
    content: Content,
    declared: Declaration,
    listed: bool,
    period: int,
    find_worker: Callable[[], Worker | None],
    check_can_begin: Callable[[], object],
) -> RemoteGame:
    files = {each: content.media[each] for each in declared.files if each in content.media}
    texts = _texts(name, declared)
    listing: Texts = {"en": {f"about.{name}": printable(declared.about[:LONGEST_ABOUT])}}
    for language, by_key in texts.items():
        for key, longest in (f"about.{name}", LONGEST_ABOUT), (f"score.{name}", LONGEST_TITLE):
            if text := by_key.pop(key, None):
                listing.setdefault(language, {})[key] = printable(text[:longest])
    listing["en"][f"mode.{name}"] = title
    return RemoteGame(
        _mode(name, declared, listed),
        declared.choices,
        listing,
        texts,
        files,
        tuple(each for each in files if has_suffix(each, SOUND_SUFFIXES[1:])),
        check_can_begin,
        functools.partial(RemoteMatch, find_worker, period),
    )


def _mode(name: str, declared: Declaration, listed: bool) -> Mode:
    most = max(1, min(declared.max_players or MOST_SEATS, MOST_SEATS))
    buttons = tuple(printable(each[:LONGEST_TITLE]) for each in declared.controls.buttons)
    least = max(1, min(declared.min_players, most))
    return Mode(
        name=name,
        mod=name,
        score=None,
        controls=replace(declared.controls, buttons=buttons),
        round_seconds=None,
        records=False,
        seats=max(least, min(declared.seats, most)),
        bots=declared.bots,
        show=int,
        listed=listed,
        readouts={},
        extrapolated=None,
        teams=declared.teams,
        fill=declared.fill,
        min_players=least,
        max_players=most,
        bot_names=tuple(printable(each)[:14] for each in declared.bot_names),
    )


def _texts(name: str, declared: Declaration) -> Texts:
    """Those about its own mode, and those whose keys could not be ours."""
    own = {f"{kind}.{declared.name}": f"{kind}.{name}" for kind in ABOUT_A_MODE if kind != "mode"}
    texts: Texts = {}
    own |= {f"choice.{key}": f"choice.{key}" for key in declared.choices if key not in OURS}
    room = MOST_TEXT
    for language in (each for each in declared.texts if each == tidy_language(each)):
        for key, text in declared.texts[language].items():
            is_foreign = key.partition(".")[0] not in OURS
            if (key in own or is_foreign) and (room := room - len(key) - len(text) - 10) > 0:
                texts.setdefault(language, {})[own.get(key, key)] = text
    return texts
