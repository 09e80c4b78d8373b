"""Random trees mean the same to the interpreter, the compiler and the browser, and bad ones are
refused by both checkers."""

import functools
import json
import math
import random
import subprocess
from pathlib import Path

import numpy as np
import pytest

from game.engine.rules import jit, tree
from game.engine.rules.interpreter import Interpreter
from game.engine.rules.operations import BINARY, UNARY
from netcode.basics import WireError
from server.studio.playing import compiling

FIELDS = (("a", "f32"), ("b", "f32"), ("whole", "i32"), ("byte", "u8"))
PARTS = tree.Part("One", False, FIELDS), tree.Part("Other", True, FIELDS)
SLOTS = tree.slots_of(PARTS)
LOCALS = range(len(tree.WORLD) + len(SLOTS), len(tree.WORLD) + len(SLOTS) + 3)
VARIABLES = [*(slot.number for slot in SLOTS if slot.kind), *LOCALS]
TABLES = ((1.5, -2.0), (3.0, 4.0), (0.0, 7.25)), "named"
SCENE = {
    "components": [{"name": part.name, "fields": FIELDS} for part in PARTS],
    "tables": {"named": ((9.0,), (8.0,))},
}
FACTS = dict(zip(tree.WORLD, (1 / 120, 700, 700 / 120, -0.5, 800, 600), strict=True))
AWKWARD = [0.0, -0.0, 1.0, -1.0, 0.5, -0.5, 1.5, 2.5, -2.5, 0.1, 3.0, -7.0, 255.0, 256.0, 1e9]
AWKWARD += [0.49999999999999994, 2.0**31, -(2.0**31) - 1, 2.0**32 + 5, 2.0**63, 1e300, 5e-324]
INFINITY = ["*", 1e300, 1e300]
EXTREMES = [*AWKWARD, INFINITY, ["negate", INFINITY], ["-", INFINITY, INFINITY]]
# C libraries and browsers may differ in the last bit of these, which a comparison would magnify.
INEXACT = {"exp", "log", "sin", "cos", "asin", "acos", "pow", "atan2"}


def text_of(body):
    return tree.Tree(PARTS, len(LOCALS), TABLES, body).encode()


def random_value(chance, depth):
    def value():
        return random_value(chance, depth - 1)

    if depth <= 0:
        slot = chance.randrange(LOCALS.stop)
        return chance.choice([chance.choice(EXTREMES), chance.uniform(-9, 9), ["get", slot]])
    match word := chance.choice([w for w in tree.VALUES if w not in INEXACT and w != "get"]):
        case "after":
            return [word, random_statement(chance, depth - 2, 0), value()]
        case "cell":
            return [word, chance.randrange(2), value(), value()]
        case "length":
            return [word, chance.randrange(2)]
    return [word, *(value() for _ in tree.VALUES[word])]


def random_statement(chance, depth, blocks):
    def inner(more=0):
        return random_statement(chance, depth - 1, blocks + more)

    nesting = ["do", "do", "if", "repeat", "block"] * (depth > 0)
    match word := chance.choice(nesting + ["set"] * 3 + ["exit"] * bool(blocks)):
        case "do":
            return [word, *(inner() for _ in range(chance.randrange(4)))]
        case "if":
            return [word, random_value(chance, 1), inner(), inner()]
        case "repeat":
            return [word, chance.choice(LOCALS), chance.randrange(4), inner()]
        case "block":
            return [word, inner(1)]
        case "exit":
            return [word, chance.randrange(blocks)]
    return [word, chance.choice(VARIABLES), random_value(chance, min(depth + 1, 3))]


def random_entity(chance):
    def fields():
        whole = chance.choice([0, -1, 2**31 - 1, -(2**31), chance.randrange(-99, 99)])
        numbers = chance.uniform(-5, 5), chance.choice([0.0, 2.5]), whole, chance.randrange(256)
        return dict(zip(dict(FIELDS), numbers, strict=True))

    return {part.name: fields() for part in PARTS[: chance.choice([1, 2, 2])]}


decoded = functools.lru_cache(1)(tree.decode)


def in_python(text, entity, compiled):
    checked, steps = decoded(text)
    dtypes = {None: bool, "f32": float, "i32": np.int64, "u8": np.int64}
    held = [entity.get(part.name) for part in PARTS]
    columns = [
        np.array([held[s.part].get(s.field, 1) if held[s.part] else 0], dtypes[s.kind])
        for s in SLOTS
    ]
    tables = [TABLES[0], SCENE["tables"]["named"]]
    if compiled:
        function = jit.compile_soon(text, "".join(each.dtype.kind for each in columns)).result()
        jit.bind(function, columns, tables)(*FACTS.values())
    else:
        Interpreter(checked, columns, tables).run([0], list(FACTS.values()))
    after = {name: dict(fields) for name, fields in entity.items()}
    for slot, column in zip(SLOTS, columns, strict=True):
        if slot.kind and held[slot.part]:
            after[PARTS[slot.part].name][slot.field] = column.item()
    return {"steps": steps, "entity": after}


def in_node(cases):
    listed = [{"text": text, "entity": entity} for text, entity in cases]
    given = json.dumps({"scene": SCENE, "facts": FACTS, "cases": listed})
    script = Path(__file__).with_name("run_trees.js")
    results = json.loads(subprocess.check_output(["node", script], input=given, encoding="utf-8"))
    for result in filter(None, results):
        for fields in result["entity"].values():
            fields.update({name: float(number) for name, number in fields.items()})
    return results


def test_random_rules_give_the_same_everywhere():
    chance = random.Random(1)
    bodies = [["do", *(random_statement(chance, 3, 0) for _ in range(6))] for _ in range(1000)]
    cases = [(text_of(body), random_entity(chance)) for body in bodies]
    results = in_node(cases)
    for n, (case, in_browser) in enumerate(zip(cases, results, strict=True)):
        assert in_python(*case, compiled=False) == in_browser, case
        if n < 100:
            assert in_python(*case, compiled=True) == in_browser, case
    assert sum(r["entity"] != entity for r, (_, entity) in zip(results, cases, strict=True)) > 900


@pytest.mark.slow
@pytest.mark.parametrize("word", [*UNARY, *BINARY])
def test_an_operation_agrees_everywhere_on_awkward_numbers(word):
    """The operands are chosen by two fields, so that one compiled rule takes them all."""

    def operand(slot):
        node = EXTREMES[0]
        for n, number in enumerate(EXTREMES):
            node = ["choose", ["==", ["get", slot], n], number, node]
        return node

    a, b, whole, byte = VARIABLES[:4]
    result = ["get", LOCALS[0]]
    body = [
        "do",
        ["set", LOCALS[0], [word, *[operand(a), operand(b)][: len(tree.VALUES[word])]]],
        ["set", a, result],
        ["set", b, ["atan2", result, -1.0]],  # shows the sign of a zero, and what is too large
        *(["set", slot, result] for slot in (whole, byte) if word not in INEXACT),
    ]
    others = range(len(EXTREMES) if word in BINARY else 1)
    pairs = [(n, m) for n in range(len(EXTREMES)) for m in others]
    cases = [(text_of(body), {"One": {"a": n, "b": m, "whole": 0, "byte": 0}}) for n, m in pairs]
    for case, in_browser in zip(cases, in_node(cases), strict=True):
        interpreted = in_python(*case, compiled=False)["entity"]["One"]
        assert all(map(math.isfinite, interpreted.values()))
        assert in_python(*case, compiled=True)["entity"]["One"] == interpreted, case[1]
        assert in_browser["entity"]["One"] == pytest.approx(interpreted, rel=1e-14), case[1]


@pytest.mark.parametrize(
    ("node", "expected"),
    [
        (["/", 1, 0], 0),
        (["%", -7, 3], 2),
        (["//", -7, 2], -4),
        (["round", 2.5], 2),
        (["sqrt", -1], 0),
        (["exp", 1000], 0),
        (["|", 2.0**32 + 5, 0], 5),
        (["*", 1e300, 1e300], 42),  # the field keeps its value
        (["cell", 0, -1, 1], 7.25),
    ],
)
def test_what_has_no_answer_stops_nothing(node, expected):
    entity = {"One": {"a": 42.0, "b": 0.0, "whole": 0, "byte": 0}}
    after = in_python(text_of(["set", VARIABLES[0], node]), entity, compiled=True)
    assert after["entity"]["One"]["a"] == expected


def nested(depth):
    return text_of("?").replace('"?"', '["block",' * depth + '["do"]' + "]" * depth)


BAD = {
    "unknown node": text_of(["import", "os"]),
    "a prototype's name": text_of(["constructor"]),
    "a value for a statement": text_of(["+", 1, 1]),
    "too many nodes": text_of(["do", *[["do"]] * tree.MOST_NODES]),
    "too deep": nested(tree.MOST_LEVELS),
    "far too deep": nested(25_000),
    "too long": text_of(["do"]) + " " * tree.LONGEST_TEXT,
    "too many steps": text_of(["repeat", LOCALS[0], 200, ["repeat", LOCALS[1], 200, ["do"]]]),
    "setting the tick": text_of(["set", 1, 0]),
    "setting a flag": text_of(["set", SLOTS[0].number, 0]),
    "a slot too far": text_of(["set", LOCALS[0], ["get", LOCALS.stop]]),
    "an exit from a value": text_of(["block", ["if", ["after", ["exit", 0], 1], ["do"], ["do"]]]),
    "not JSON": "{",
    "null": "null",
}


def test_bad_trees_are_refused_by_both_checkers():
    assert in_node([(text, {}) for text in BAD.values()]) == [None] * len(BAD)
    for text in BAD.values():
        with pytest.raises(WireError):
            tree.decode(text)


JUNK = [None, True, "", "get", "__proto__", -1, 0, 7, 2**70, 0.5, 1e308, [], [[]], {}, ["exit", 0]]


def mutate(chance, node):
    """Changes one thing, anywhere."""
    key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
    if isinstance(node[key], list | dict) and node[key] and chance.random() < 0.75:
        mutate(chance, node[key])
    elif isinstance(node, list) and chance.random() < 0.3:
        node.pop(key) if chance.random() < 0.5 else node.insert(key, node[key])
    else:
        node[key] = chance.choice(JUNK)


def test_a_mutated_tree_is_refused_or_runs_the_same_in_both():
    chance, cases = random.Random(2), []
    for _ in range(3000):
        mutant = json.loads(text_of(["do", random_statement(chance, 3, 0), ["do"]]))
        mutate(chance, mutant if chance.random() < 0.3 else mutant["body"])
        cases.append((json.dumps(mutant), random_entity(chance)))
    accepted = 0
    for (text, entity), in_browser in zip(cases, in_node(cases), strict=True):
        try:
            checked, _ = tree.decode(text)
        except WireError:
            assert in_browser is None, text
            continue
        # The browser also checks the parts and tables against its scene, as predictors.py does.
        if (checked.parts, checked.tables) == (PARTS, TABLES):
            accepted += 1
            assert in_python(text, entity, compiled=False) == in_browser, text
    assert 100 < accepted < 2000


def test_any_checked_tree_becomes_web_assembly_and_no_other_does():
    chance, kinds = (
        random.Random(1),
        "".join({None: "b", "f32": "f"}.get(s.kind, "i") for s in SLOTS),
    )
    for _ in range(25):
        text = text_of(random_statement(chance, 4, 0))
        assert compiling.compile_soon(("rule", text, kinds)).result().startswith(b"\0asm")
    wrong = [
        ("rule", text_of(["call", "system"]), kinds),
        ("rule", text, "?"),
        ("kernel", "os.system"),
    ]
    assert [compiling.compile_soon(name).result() for name in wrong] == [None] * 3
