"""What a release made, frozen. tests/released/README.md says how."""

import json

from support.programs import ROOT

RELEASE = ROOT / "tests" / "released" / "dc2982d"


def frozen(name):
    return json.loads((RELEASE / name).read_text("utf-8"))


def trimmed(new, old):
    """`new` without the keys that `old` lacks, at any depth: a release may add, and only add."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: trimmed(value, old[key]) for key, value in new.items() if key in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(trimmed, new, old))
    return new
