"""A mod's picture or sound in its plain form, and the names of those that are built in."""

import hashlib
from typing import NamedTuple

import assets

BUILT_IN_SOUNDS = sorted(path.stem for path in (assets.FOLDER / "sounds").glob("*.wav"))
BUILT_IN_ART = sorted(path.stem for path in (assets.FOLDER / "art").glob("*.png"))
PNG, JPEG, WAV, MP3 = "image/png", "image/jpeg", "audio/wav", "audio/mpeg"
LARGEST_FILE = 5_000_000  # bytes that a client takes
MUSIC_VOLUME = 0.5  # beside the sound effects


class ModFile(NamedTuple):
    digest: str
    content_type: str
    data: bytes

    @classmethod
    def of(cls, content_type: str, data: bytes) -> "ModFile":
        return cls(hashlib.sha256(data).hexdigest(), content_type, data)

    @property
    def is_sound(self) -> bool:
        return self.content_type in (WAV, MP3)
