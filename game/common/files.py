"""Reading the TOML files that people write, and saving a file of our own safely."""

import contextlib
import itertools
import os
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any, TypeVar

import msgspec

Kind = TypeVar("Kind")
LARGEST_FILE, MOST_KEY_PARTS = 1 << 20, 16
# tomllib's memory grows with the square of a dotted key's parts.
_KEY_PART = r"""(?:(?<![\w-])[\w-]++|(?<!\\)"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{MOST_KEY_PARTS}}}")
_TIME_WITHOUT_SECONDS = re.compile(r"\d{4}-\d\d-\d\d[ Tt]\d\d?:\d\d(?!:)")
TIME_ADVICE = "write a time with its seconds, as in 2030-06-06 19:00:00"
BACKSLASH_ADVICE = "a backslash is special in double quotes: use forward slashes, or single quotes"


class SettingsError(ValueError):
    """Something that a host or a modder wrote is unknown or has a bad value."""


def cause_of(error: Exception) -> str:
    """Without the number and the path that the system adds, where it is the system's."""
    return getattr(error, "strerror", None) or str(error)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(LARGEST_FILE + 1)
        if len(text) > LARGEST_FILE:
            raise ValueError("the file is larger than 1 MB")
        if _LONG_KEY.search(text):
            raise ValueError(f"a key has more than {MOST_KEY_PARTS} parts with dots between them")
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f"{path}: {_with_its_line(error, text)}") from None
    except OSError as error:
        raise SettingsError(f"{path}: {cause_of(error)}") from None
    except UnicodeError:
        raise SettingsError(f"{path}: save the file as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise SettingsError(f"{path}: {error}") from None


def read_as(path: Path, kind: type[Kind]) -> Kind:
    """For a format whose keys are all lower case, however they were typed."""
    values = read_toml(path)
    try:
        return msgspec.convert(_tidy(values), kind)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise SettingsError(f"{path}: {explain(error)}") from None


def replace_file(path: Path, data: bytes) -> None:
    """A crash or a power cut leaves the old file or the new one, and never half of either. Only
    this user can read it, since it may hold a secret."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    draft.touch(0o600)
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    with contextlib.suppress(OSError):  # Windows cannot open a folder, nor do all disks sync one
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def unused_name(path: Path, label: str) -> Path:
    """A name beside `path` under which to keep a file that could not be read."""
    names = (path.with_name(f"{path.stem}-{label}-{n}{path.suffix}") for n in itertools.count(1))
    return next(each for each in names if not each.exists())


def explain(error: Exception) -> str:
    """msgspec's complaint, in the words of a settings file."""
    cause, _, path = str(error).partition(" - at `$.")
    cause = cause.replace("Object contains unknown field", "unknown key")
    cause = cause.replace("Object missing required field", "missing key")
    if re.fullmatch(r"Expected `(int|float|bool)( \| null)?`, got `str`", cause):
        cause += ": a number, true or false goes without quotes"
    if "datetime" in cause:
        cause = TIME_ADVICE
    return f"{path.rstrip('`')}: {cause}" if path else cause


def _with_its_line(error: tomllib.TOMLDecodeError, text: str) -> str:
    lines = text.rstrip("\n").split("\n")
    number = int(found[1]) if (found := re.search(r"at line (\d+)", str(error))) else len(lines)
    line = "".join(lines[number - 1 : number])[:200]
    shown = "".join(
        each if each.isprintable() else f"<{unicodedata.name(each, '') or f'U+{ord(each):04X}'}>"
        for each in line
    )
    if _TIME_WITHOUT_SECONDS.search(line):
        return f"line {number}: {TIME_ADVICE}: {shown}"
    advice = f" ({BACKSLASH_ADVICE})" if re.search("[eE]scaped|hex", str(error)) else ""
    return f"{error}: {shown}{advice}"


def _tidy(value: object) -> object:
    if isinstance(value, list):
        return [_tidy(each) for each in value]
    if not isinstance(value, dict):
        return value.strip() if isinstance(value, str) else value
    tidied = {}
    for typed, each in value.items():
        if (key := typed.strip().lower()) in tidied:
            raise ValueError(f"{key} is set twice")
        tidied[key] = _tidy(each)
    return tidied
