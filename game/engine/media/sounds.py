"""Any sound becomes a WAV of 16 bits, or if it is long an MP3, which every phone plays too."""

import contextlib
import io
from collections.abc import Iterator

import numpy as np
import soundfile

from game.engine.media.mod_file import LARGEST_FILE, MP3, WAV, ModFile
from netcode.basics import Array

LONGEST_SECONDS, LARGEST_WAV = 300, 1_000_000  # the last in bytes
RATES = 8000, 11_025, 12_000, 16_000, 22_050, 24_000, 32_000, 44_100, 48_000  # that an MP3 has
MOST_SAMPLES = LONGEST_SECONDS * 96_000 * 2
ENCODING = {"compression_level": 0.6, "bitrate_mode": "VARIABLE"}  # The longest fits LARGEST_FILE.


def plain_sound(data: bytes) -> ModFile:
    """Of one that is cut short, it keeps what is there. Raises ValueError."""
    with open_sound(data) as original:
        is_an_mp3, rate = original.format == "MP3", original.samplerate
        samples = original.read(original.frames, dtype="float32", always_2d=True)
    if not len(samples):
        raise ValueError("there is no sound in it. Export it again")
    samples = np.nan_to_num(samples, copy=False).clip(-1, 1, out=samples)
    if samples.shape[1] > 2:
        samples = samples.mean(axis=1, keepdims=True)
    if rate not in RATES:
        samples, rate = _resampled(samples, RATES[-1] / rate), RATES[-1]
    saved = io.BytesIO()
    if 2 * samples.size <= LARGEST_WAV:
        soundfile.write(saved, samples, rate, "PCM_16", format="WAV")
        return ModFile.of(WAV, saved.getvalue())
    if is_an_mp3 and len(data) <= LARGEST_FILE:  # Encoding it again would only make it worse.
        return ModFile.of(MP3, data)
    # One channel takes half as long to encode, which the server's start has to wait for.
    soundfile.write(saved, samples.mean(axis=1), rate, format="MP3", **ENCODING)
    return ModFile.of(MP3, saved.getvalue())


def checked_type(data: bytes) -> str:
    with open_sound(data) as sound:
        content_type = {"WAV": WAV, "MP3": MP3}.get(sound.format)
        if not (
            content_type and sound.frames and sound.channels <= 2 and sound.samplerate in RATES
        ):
            raise ValueError("it is not a plain sound")
    return content_type


@contextlib.contextmanager
def open_sound(data: bytes) -> Iterator[soundfile.SoundFile]:
    try:
        with soundfile.SoundFile(io.BytesIO(data)) as sound:
            is_long = sound.frames > LONGEST_SECONDS * sound.samplerate
            if is_long or sound.frames * sound.channels > MOST_SAMPLES:
                raise ValueError(f"it is longer than {LONGEST_SECONDS // 60} minutes. Shorten it")
            yield sound
    except soundfile.SoundFileError:
        raise ValueError("it is damaged, or is no WAV, MP3 or Ogg. Export it again") from None


def _resampled(samples: Array, factor: float) -> Array:
    places, known = np.arange(0, len(samples), 1 / factor), np.arange(len(samples))
    return np.column_stack([np.interp(places, known, channel) for channel in samples.T])
