"""Mods' pictures and sounds, and the limits that both a server and its clients hold them to."""

import hashlib
import io
import wave
from pathlib import Path, PurePath

from PIL import Image

from game.engine.mods.mod_file import ModFile

LARGEST_FILE, LARGEST_SIDE = 1_000_000, 1024  # bytes, and pixels
TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".wav": "audio/wav"}


def read(path: Path) -> ModFile:
    """Raises ValueError or OSError."""
    with path.open("rb") as file:
        return checked(path.name, file.read(LARGEST_FILE + 1))


def checked(name: str, data: bytes) -> ModFile:
    """Raises ValueError."""
    if (suffix := PurePath(name).suffix.lower()) not in TYPES:
        raise ValueError("it is not a .png, .jpg or .wav")
    if len(data) > LARGEST_FILE:
        raise ValueError(f"it is over {LARGEST_FILE // 1000} KB. Make it smaller")
    file = ModFile(hashlib.sha256(data).hexdigest(), TYPES[suffix], data)
    (_check_sound if file.is_sound else open_picture)(data)
    return file


def open_picture(data: bytes) -> Image.Image:
    try:
        picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
        if max(picture.size) <= LARGEST_SIDE:
            picture.load()
            return picture
    except (OSError, SyntaxError):
        raise ValueError("it is not a PNG or JPEG picture. Save it as one") from None
    except Image.DecompressionBombError:
        pass
    raise ValueError(f"a side is over {LARGEST_SIDE} pixels. Make it smaller")


def _check_sound(data: bytes) -> None:
    try:
        with wave.open(io.BytesIO(data)) as sound:
            if sound.getsampwidth() <= 2 and sound.getnchannels() <= 2 and sound.getframerate():
                return
    except (wave.Error, EOFError, RuntimeError):
        pass
    raise ValueError("it is not a plain WAV sound. Export it as 16-bit PCM")
