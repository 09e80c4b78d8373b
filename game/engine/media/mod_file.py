"""A mod's picture or sound in its plain form, and the names of those that are built in."""

import hashlib
from pathlib import PurePath
from typing import NamedTuple

import assets

BUILT_IN_SOUNDS = sorted(path.stem for path in (assets.FOLDER / "sounds").glob("*.wav"))
BUILT_IN_MUSIC = sorted(path.stem for path in (assets.FOLDER / "music").glob("*.mp3"))
BUILT_IN_ART = sorted(path.stem for path in (assets.FOLDER / "art").glob("*.png"))
PNG, JPEG, WAV, MP3 = "image/png", "image/jpeg", "audio/wav", "audio/mpeg"
PICTURE_SUFFIXES = ".png", ".jpg", ".jpeg", ".webp", ".gif"
SOUND_SUFFIXES = ".wav", ".mp3", ".ogg"
MEDIA_SUFFIXES = PICTURE_SUFFIXES + SOUND_SUFFIXES
LARGEST_FILE = 5_000_000  # bytes that a client takes
MUSIC_VOLUMES = 0, 25, 50, 100  # per cent, to choose from
USUAL_MUSIC_VOLUME = 50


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


def is_a_sound(name: str) -> bool:
    """Raises ValueError, unless it is that or a picture."""
    if (suffix := PurePath(name).suffix.lower()) not in MEDIA_SUFFIXES:
        raise ValueError(f"its name must end in one of {', '.join(MEDIA_SUFFIXES)}")
    return suffix in SOUND_SUFFIXES
