"""Spoils a sound message a little."""

import json

ODD = [None, True, -1, 0, 1, 2, 255, 2**31, 10**30, -1e308, 0.5, "", "race", "\0\x1b", [], {}]


def garble(data, chance):
    """Changes one value of a JSON message, or a few bytes of any other."""
    if isinstance(data, bytes):
        changed = bytearray(data)
        for _ in range(chance.randint(1, 3) * bool(data)):
            changed[chance.randrange(len(data))] = chance.choice(
                [0, 1, 127, 255, chance.randrange(256)]
            )
        return bytes(changed)
    root = json.loads(data)
    holder, key = root, "data" if "data" in root else chance.choice(list(root))
    while isinstance(inner := holder[key], list | dict) and inner and chance.random() < 0.9:
        holder, key = (
            inner,
            chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner))),
        )
    holder[key] = chance.choice(ODD)
    return json.dumps(root)
