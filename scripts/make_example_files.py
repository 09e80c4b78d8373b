"""Makes the example mods' pictures and sounds: python -m scripts.make_example_files"""

from pathlib import Path

import numpy as np
import soundfile
from PIL import Image, ImageDraw

from netcode.basics import Array
from scripts.make_sounds import RATE, save, tone

MODS = Path(__file__).parent.parent / "examples" / "mods"
SIDE, FINE = 128, 512  # drawn large, for smooth edges


def ship(draw: ImageDraw.ImageDraw) -> None:
    """It points right, as a Heading of 0 does."""
    draw.polygon([(30, 40), (300, 200), (300, 312), (30, 472), (120, 256)], "#6a79b8")
    draw.polygon([(70, 190), (330, 170), (505, 256), (330, 342), (70, 322)], "#eef2ff")
    draw.ellipse((250, 214, 400, 298), "#1b8fd0")
    draw.rectangle((40, 215, 80, 297), "#ff7a3c")


def peel(draw: ImageDraw.ImageDraw) -> None:
    along = np.linspace(0, 1, 30)
    for angle in (0.3, 1.9, 3.3, 4.9):
        spine = 245 * along * np.exp(1j * (angle + 0.7 * along**2))
        half = 62 * np.sin(np.pi * (0.25 + 0.75 * along)) * 1j * np.exp(1j * (angle + along))
        edge = np.concatenate([spine + half, (spine - half)[::-1]]) + (256 + 256j)
        draw.polygon(list(zip(edge.real, edge.imag, strict=True)), "#ffd93b", "#8a6a12", 10)
    draw.ellipse((200, 200, 312, 312), "#fff2b0")
    draw.ellipse((230, 230, 282, 282), "#5b4210")


def tune() -> Array:
    """Eight bars that loop. Each note is in semitones above middle C."""
    melody = [4, 7, 9, 7, 12, 9, 7, 4, 5, 9, 12, 9, 14, 12, 9, 5, 7, 11, 14, 11, 16, 14, 11, 7]
    melody += [12, 7, 4, 7, 9, 7, 2, 4, 9, 12, 16, 12, 9, 4, 9, 12, 5, 9, 14, 9, 12, 9, 5, 2]
    melody += [7, 2, 7, 11, 14, 11, 9, 11, 12, 16, 12, 7, 4, 2, 0, 2]
    bass = [root - 12 + step for root in (0, 5, 7, 0, -3, 2, -5, 0) for step in (0, 7, 0, 7)]

    def played(notes: list[int], seconds: float) -> Array:
        pitches = (261.63 * 2 ** (note / 12) for note in notes)
        return np.concatenate([tone(hz, hz, seconds, 4 / seconds) for hz in pitches])

    mixed: Array = (played(melody, 0.2) + played(bass, 0.4)) * 0.15
    return mixed


if __name__ == "__main__":
    soundfile.write(MODS / "platformer" / "tune.ogg", tune(), RATE)
    for name, paint in ("shooter/ship.png", ship), ("bananas/peel.png", peel):
        picture = Image.new("RGBA", (FINE, FINE))
        paint(ImageDraw.Draw(picture))
        picture.resize((SIDE, SIDE), Image.Resampling.LANCZOS).save(MODS / name, optimize=True)
    save("pew", tone(1400, 300, 0.12, 18), 0.25, folder=MODS / "shooter")
