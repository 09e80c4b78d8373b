"""What has changed between two JSON documents, as a JSON Patch (RFC 6902).

Only `add`, `remove` and `replace` are used, and a patch is applied in order.
"""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

import msgspec

from netcode.basics import WireError


class Step(msgspec.Struct, frozen=True):
    op: Literal["add", "remove", "replace"]
    path: str
    value: Any = msgspec.UNSET


def difference(old: Any, new: Any, path: str = "") -> list[Step]:
    if old is new or old == new:
        return []
    whole = [Step("replace", path, new)]
    if isinstance(old, dict) and isinstance(new, dict):
        steps = list(_of_objects(old, new, path))
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
        steps = list(_of_lists(list(old), list(new), path))
    else:
        return whole
    if len(steps) > 1 and path and _size(steps) > _size(whole):
        return whole
    return steps


def applied(document: Any, patch: Iterable[Step]) -> Any:
    """Returns a new document, which shares with the old one whatever has not changed."""
    try:
        for step in patch:
            keys = [key.replace("~1", "/").replace("~0", "~") for key in step.path.split("/")[1:]]
            document = _with_step(document, keys, step)
    except (LookupError, TypeError, ValueError, RecursionError) as error:
        raise WireError(f"a patch does not fit: {error!r}") from None
    return document


def below(path: str, key: str) -> str:
    return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"


def _of_objects(old: dict[str, Any], new: dict[str, Any], path: str) -> Iterator[Step]:
    for key in old:
        if key not in new:
            yield Step("remove", below(path, key))
    for key, value in new.items():
        if key in old:
            yield from difference(old[key], value, below(path, key))
        else:
            yield Step("add", below(path, key), value)


def _of_lists(old: list[Any], new: list[Any], path: str) -> Iterator[Step]:
    """Items that are the same at the end are set aside, so that one which comes or goes in the
    middle does not shift all the others."""
    while old and new and len(old) != len(new) and old[-1] == new[-1]:
        old.pop()
        new.pop()
    for index, (before, after) in enumerate(zip(old, new, strict=False)):
        yield from difference(before, after, f"{path}/{index}")
    for index in range(len(old), len(new)):
        yield Step("add", f"{path}/{index}", new[index])
    for _ in range(len(new), len(old)):
        yield Step("remove", f"{path}/{len(new)}")


def _size(steps: list[Step]) -> int:
    return len(msgspec.json.encode(steps))


def _with_step(node: Any, keys: list[str], step: Step) -> Any:
    if not keys:
        return step.value
    copy: Any = dict(node) if isinstance(node, dict) else list(node)
    key = keys[0] if isinstance(node, dict) else int(keys[0])
    if len(keys) > 1:
        copy[key] = _with_step(copy[key], keys[1:], step)
    elif step.op == "remove":
        del copy[key]
    elif step.op == "add" and isinstance(copy, list):
        copy.insert(int(key), step.value)
    else:
        copy[key] = step.value
    return copy
