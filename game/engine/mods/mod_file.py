"""A mod's picture or sound, once it has been checked."""

from typing import NamedTuple

import assets

BUILT_IN_SOUNDS = sorted(path.stem for path in (assets.FOLDER / "sounds").glob("*.wav"))


class ModFile(NamedTuple):
    digest: str
    content_type: str
    data: bytes

    @property
    def is_sound(self) -> bool:
        return self.content_type.startswith("audio/")
