"""Keeps what mods remember in the store."""

from game.engine.world.memories import Memories
from server.storage.store import Memory, Store


def memories_in(store: Store) -> Memories:
    texts: dict[str, dict[str, str]] = {}
    for row in store.read(Memory):
        texts.setdefault(row.mod, {})[row.key] = row.value

    def save(mod: str, key: str, text: str | None) -> None:
        if text is None:
            store.forget(Memory(mod, key, ""))
        else:
            store.save(Memory(mod, key, text))

    return Memories(texts, save)
