"""A rule as data, and the check that makes a stranger's safe to run.

A rule works on numbered slots: first the facts of the world, then for each part a flag for whether
the entity has it and its fields, then the locals. docs/protocol.md describes the nodes.
"""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from game.engine.rules.operations import BINARY, UNARY
from netcode.basics import WireError
from netcode.protocol import messages
from netcode.protocol.display import NumberTable

Node = Any  # a number, or a list of a word and its operands
NumberKind = Literal["f32", "i32", "u8"]

WORLD = "dt", "tick", "time", "round_time", "width", "height"
LONGEST_TEXT = 300_000
MOST_PARTS, MOST_FIELDS, MOST_TABLES, MOST_LOCALS = 32, 250, 16, 1000
MOST_NODES, MOST_LEVELS, MOST_STEPS = 5000, 100, 30_000
LARGEST_CONSTANT = 1e300
# The operands of each word. What ends with "..." may come any number of times.
VALUES: dict[str, tuple[str, ...]] = {
    "get": ("slot",),
    "choose": ("value", "value", "value"),
    "after": ("statement", "value"),
    "cell": ("table", "value", "value"),
    "length": ("table",),
    **dict.fromkeys(UNARY, ("value",)),
    **dict.fromkeys(BINARY, ("value", "value")),
}
STATEMENTS: dict[str, tuple[str, ...]] = {
    "do": ("statement", "..."),
    "set": ("variable", "value"),
    "if": ("value", "statement", "statement"),
    "repeat": ("local", "count", "statement"),
    "block": ("statement",),
    "exit": ("block",),
}


class Part(Struct, frozen=True):
    """A component that the rule takes, and those of its fields that are numbers."""

    name: str
    optional: bool
    fields: Annotated[tuple[tuple[str, NumberKind], ...], Meta(max_length=MOST_FIELDS)]


class Slot(NamedTuple):
    """Of a part. The flag has no `field` and no `kind`."""

    number: int
    part: int
    field: str
    kind: NumberKind | None


class Tree(Struct, frozen=True):
    """A table is given whole, or is the name of one of the world's."""

    parts: Annotated[tuple[Part, ...], Meta(min_length=1, max_length=MOST_PARTS)]
    locals: Annotated[int, Meta(ge=0, le=MOST_LOCALS)]
    tables: Annotated[tuple[str | NumberTable, ...], Meta(max_length=MOST_TABLES)]
    body: Node

    @property
    def first_local(self) -> int:
        return len(WORLD) + len(slots_of(self.parts))

    def encode(self) -> str:
        return msgspec.json.encode(self).decode()

    def written(self) -> list[Slot]:
        """The fields that it may change."""
        numbers = {node[1] for node in _walk(self.body) if node[0] == "set"}
        return [slot for slot in slots_of(self.parts) if slot.number in numbers]


_decoder = msgspec.json.Decoder(Tree)


def slots_of(parts: tuple[Part, ...]) -> list[Slot]:
    each = ((n, *field) for n, part in enumerate(parts) for field in (("", None), *part.fields))
    return [Slot(number, *rest) for number, rest in enumerate(each, len(WORLD))]


def decode(text: str) -> tuple[Tree, int]:
    """A tree that is safe to run, and the most steps that a run takes. Raises WireError."""
    if len(text) > LONGEST_TEXT:
        raise WireError(f"it is longer than {LONGEST_TEXT} characters")
    tree = messages.decode(_decoder, text)
    if any(len(set(map(len, rows))) > 1 for rows in tree.tables if not isinstance(rows, str)):
        raise WireError("the rows of a table differ in length")
    steps = _Checker(tree).steps(tree.body, STATEMENTS, 1, 0)
    if steps > MOST_STEPS:
        raise WireError(f"it could take more than {MOST_STEPS} steps")
    return tree, steps


class _Checker:
    def __init__(self, tree: Tree) -> None:
        self._nodes = 0
        locals_ = range(tree.first_local, tree.first_local + tree.locals)
        fields = (slot.number for slot in slots_of(tree.parts) if slot.kind)
        self._numbers = {
            "slot": range(locals_.stop),
            "variable": {*fields, *locals_},
            "local": locals_,
            "table": range(len(tree.tables)),
            "count": range(MOST_STEPS + 1),
        }

    def steps(self, node: Node, words: dict[str, tuple[str, ...]], level: int, blocks: int) -> int:
        self._nodes += 1
        if self._nodes > MOST_NODES:
            raise WireError(f"it has more than {MOST_NODES} nodes")
        if level > MOST_LEVELS:
            raise WireError(f"it is nested more than {MOST_LEVELS} deep")
        if words is VALUES and type(node) in (int, float) and abs(node) <= LARGEST_CONSTANT:
            return 1
        if not (type(node) is list and node and type(node[0]) is str and node[0] in words):
            raise WireError("it has an unknown node")
        word, *operands = node
        roles = words[word][:1] * len(operands) if words[word][-1] == "..." else words[word]
        if len(roles) != len(operands):
            raise WireError(f"{word} takes {len(roles)} operands")
        # Nothing exits from inside a value.
        blocks = 0 if words is VALUES else blocks + (word == "block")
        steps = 0
        for role, operand in zip(roles, operands, strict=True):
            if role in ("value", "statement"):
                inner = VALUES if role == "value" else STATEMENTS
                steps += self.steps(operand, inner, level + 1, blocks)
            elif type(operand) is not int or operand not in self._numbers.get(role, range(blocks)):
                raise WireError(f"{word} names a {role} that is not there")
        return 1 + min(steps * (operands[1] if word == "repeat" else 1), MOST_STEPS)


def _walk(node: Node) -> Iterator[Node]:
    if isinstance(node, list):
        yield node
        for operand in node[1:]:
            yield from _walk(operand)
