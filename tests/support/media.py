"""Pictures and sounds, of kinds that people really save."""

import io
import struct
import zlib

import numpy as np
import soundfile


def grey_png(depth, level, **extra):
    """A square of one level. Pillow cannot write most of these."""
    bits = f"{level:0{depth}b}" * 32
    row = b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big")
    header = struct.pack(">IIBBBBB", 32, 32, depth, 0, 0, 0, 0)
    chunks = {"IHDR": header, **extra, "IDAT": zlib.compress(row * 32), "IEND": b""}
    named = [kind.encode() + data for kind, data in chunks.items()]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each))
        for each in named
    )


def saved(picture, kind, **options):
    picture.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def tone(seconds=0.25, rate=8000, kind="WAV", subtype=None, channels=1):
    """At 440 Hz, and half of the full level."""
    wave = 0.5 * np.sin(2 * np.pi * 440 * np.arange(round(seconds * rate)) / rate)
    soundfile.write(
        data := io.BytesIO(), np.tile(wave[:, None], channels), rate, subtype, format=kind
    )
    return data.getvalue()
