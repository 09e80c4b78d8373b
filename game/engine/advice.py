"""Tells a modder of a slip, once, with the line of theirs that made it. The mod runs on."""

import difflib
import inspect
import logging
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from types import FrameType

log = logging.getLogger(__name__)
mod_files: set[str] = set()  # of every mod that has been found
_advised: set[tuple[str, str]] = set()  # a place and the advice
MOST_ADVICE = 100


def note_loading(files: Iterable[Path]) -> None:
    """What is still wrong after a save is said again."""
    mod_files.update(map(str, files))
    _advised.clear()


def stack(frame: FrameType | None) -> Iterator[FrameType]:
    """The innermost first."""
    while frame:
        yield frame
        frame = frame.f_back


def mod_frames(frame: FrameType | None) -> Iterator[FrameType]:
    return (each for each in stack(frame) if each.f_code.co_filename in mod_files)


def place_of(frame: FrameType) -> str:
    return f"{frame.f_code.co_filename}, line {frame.f_lineno}"


def advise(advice: str) -> None:
    """Does nothing unless a mod is among the callers."""
    frame = next(mod_frames(sys._getframe()), None)
    if (
        frame
        and (told := (place_of(frame), advice)) not in _advised
        and len(_advised) < MOST_ADVICE
    ):
        _advised.add(told)
        log.warning("%s: %s", *told)


def no_such_field(kind: str, name: str, fields: Iterable[str]) -> str:
    near = difflib.get_close_matches(name, fields := list(fields), 1)
    hint = f'Did you mean "{near[0]}"?' if near else f"It has: {', '.join(fields) or 'none'}"
    return f'{kind} has no field "{name}". {hint}'


def loses_fractions(field: str) -> str:
    return f"{field} is an int, so a fraction is cut off. Make the field a float, or use round()"


def check_takes(function: Callable[..., object], count: int, advice: str) -> None:
    """Raises now, from the mod's own line, what calling it would raise later from none."""
    try:
        signature = inspect.signature(function)
    except ValueError:  # some built-in functions have none
        return
    except TypeError:
        raise TypeError(advice) from None
    try:
        signature.bind(*range(count))
    except TypeError:
        raise TypeError(advice) from None


def check_annotations(kind: type) -> None:
    """Call it before the class has been turned into a dataclass, or on a Struct."""
    annotated = {name for base in kind.__mro__ for name in inspect.get_annotations(base)}
    for name, value in vars(kind).items():
        is_a_field = isinstance(value, int | float | str | list | dict | set) and name[0].islower()
        if name in ("lasting", "replicated"):
            advise(f"{name} goes in the brackets: class {kind.__name__}(Component, {name}=True)")
        elif is_a_field and name not in annotated:
            advise(
                f"{kind.__name__}.{name} has no type, so it is not a field. "
                f"Write {name}: {type(value).__name__} = {value!r}"
            )


def place_of_caller() -> str:
    """The mod's line that has led here, or nothing."""
    frame: FrameType | None = sys._getframe(1)
    while frame and frame.f_code.co_filename not in mod_files:  # Each spawn asks, so no generator.
        frame = frame.f_back
    return place_of(frame) if frame else ""


def calling_files() -> Iterator[str]:
    """Of the mods that have led here, the innermost first."""
    return (frame.f_code.co_filename for frame in mod_frames(sys._getframe()))


def place_of_function(function: object) -> str:
    code = getattr(function, "__code__", None)
    return f"{code.co_filename}, line {code.co_firstlineno}" if code else ""


def no_such_file(kind: str, name: str, known: Collection[str]) -> str:
    """`kind` is "picture" or "sound". The built-in ones have no dot in their names."""
    suffix = {"picture": ".png", "sound": ".wav"}[kind]
    near = difflib.get_close_matches(name, [each for each in known if "." in each], 1)
    if near := near or difflib.get_close_matches(Path(name).stem.lower(), known, 1, cutoff=0.8):
        return f'there is no {kind} {name!r}. Did you mean "{near[0]}"?'
    whole = name if Path(name).suffix else name + suffix
    return (
        f'there is no {kind} {name!r}. In setup, write mod.add_files("{whole}"), and use that name'
    )
