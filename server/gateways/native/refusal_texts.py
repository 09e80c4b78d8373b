"""A released client has no texts for refusals that are newer than it, so it is sent them."""

import functools
import json

from msgspec.structs import replace

import assets
from netcode.protocol.notices import Games

NEWER = (
    "ERR_NAME_NOT_ALLOWED",
    "ERR_NO_NEW_ROOMS",
    "ERR_PASSWORD_NEEDED",
    "ERR_PLACE_RELEASED",
    "ERR_PLACE_WON_BACK",
    "ERR_ROOM_CLOSED",
    "ERR_SERVER_BUSY",
    "ERR_TEAM_FULL",
)


def with_refusal_texts(games: Games) -> Games:
    merged = {each: texts | games.translations.get(each, {}) for each, texts in _texts().items()}
    return replace(games, translations=games.translations | merged)


@functools.cache
def _texts() -> dict[str, dict[str, str]]:
    files = (assets.FOLDER / "locales").glob("*.json")
    languages = {file.stem: json.loads(file.read_bytes()) for file in files}
    return {each: {key: texts[key] for key in NEWER} for each, texts in languages.items()}
