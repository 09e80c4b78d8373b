"""Languages. Each is one JSON file of texts by key: ours, and those in the data folder."""

import json
import logging
import re
from pathlib import Path
from typing import Literal

import msgspec

import assets
from game.common.files import LARGEST_FILE, cause_of

log = logging.getLogger(__name__)
Form = Literal["zero", "one", "two", "few", "many", "other"]
Text = str | dict[Form, str]  # The last number among its blanks picks the plural form.
Languages = dict[str, dict[str, Text]]  # by code, such as "de" or "zh-TW"
BLANK = re.compile(r"\{(\w+)\}")
VERSION = 1
_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?")


def read_languages(data_folder: Path | None = None) -> Languages:
    """English is first. A host's file for one of ours changes only the texts that it has."""
    built_in = sorted((assets.FOLDER / "locales").glob("*.json"), key=lambda p: (p.stem != "en", p))
    languages = {path.stem: _read(path) for path in built_in}
    # Notepad may add ".txt" to the name.
    for path in (
        sorted((data_folder / "languages").glob("*.[jJ][sS][oO][nN]*")) if data_folder else ()
    ):
        try:
            if not (
                code := tidy_language(path.name.lower().removesuffix(".txt").removesuffix(".json"))
            ):
                raise ValueError("name it after its language, as in it.json or pt-BR.json")
            texts = _read(path)
        except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
            cause = "save it as UTF-8" if isinstance(error, UnicodeError) else cause_of(error)
            log.error("%s is left out: %s", path, cause)
            continue
        for key, slip in slips_in(texts, languages["en"]).items():
            log.warning('%s: "%s" is left out, since %s', path, key, slip)
            del texts[key]
        if (
            texts.get("language") == languages["en"]["language"]
        ):  # It was copied, and left as it is.
            del texts["language"]
        languages[code] = languages.get(code, {}) | texts
    return languages


def tidy_language(typed: str) -> str | None:
    """As in "pt-BR" for " PT_br"."""
    if not (parts := _CODE.fullmatch(typed.strip().lower())):
        return None
    return "-".join(filter(None, [parts[1], (parts[2] or "").title(), (parts[3] or "").upper()]))


def names_of(languages: Languages) -> dict[str, str]:
    return {code: str(texts.get("language", code)) for code, texts in languages.items()}


def blanks_of(text: Text) -> set[str]:
    return set(BLANK.findall(text if isinstance(text, str) else " ".join(text.values())))


def slips_in(texts: dict[str, Text], english: dict[str, Text]) -> dict[str, str]:
    """By key."""
    slips = {}
    for key, text in texts.items():
        if isinstance(text, dict) and "other" not in text:
            slips[key] = 'it has no form "other"'
        elif key in english and (unknown := blanks_of(text) - blanks_of(english[key])):
            slips[key] = f"there is no blank {{{min(unknown)}}} in it"
    return slips


def _read(path: Path) -> dict[str, Text]:
    with path.open(encoding="utf-8-sig") as file:
        if len(text := file.read(LARGEST_FILE + 1)) > LARGEST_FILE:
            raise ValueError("the file is larger than 1 MB")
    values = json.loads(text)  # Its errors name the line.
    if isinstance(values, dict) and values.pop("version", VERSION) != VERSION:
        raise ValueError(f"this Eraser knows only version {VERSION} of the format")
    texts = {}
    for key, value in msgspec.convert(values, dict[str, object]).items():
        try:
            texts[key] = msgspec.convert(value, Text)
        except msgspec.ValidationError:
            raise ValueError(f'"{key}" must be a text in quotes, or its plural forms') from None
    return {key: text for key, text in texts.items() if text}
