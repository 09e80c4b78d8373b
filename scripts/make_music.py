"""Synthesises assets/music: python -m scripts.make_music

A bar has eight steps. In a tune, a digit is a note of the scale, counted from 1, a dash holds the
note before it, and a dot is a rest. The chords are a digit for each bar.
"""

from typing import NamedTuple

import numpy as np
import soundfile

from netcode.basics import Array
from scripts.make_sounds import FOLDER, RATE, noise, tone

MAJOR, MINOR = (0, 2, 4, 5, 7, 9, 11), (0, 2, 3, 5, 7, 8, 10)
BEAT = 0.17  # seconds, of the podium's fanfare


class Piece(NamedTuple):
    """`key` is in semitones above middle C. The bass, the harp and the drums repeat in each bar.
    The first two count their notes from the chord's, and the drums are kick, snare and hat."""

    beats_a_minute: int
    key: int
    scale: tuple[int, ...]
    chords: str
    tune: str
    bass: str
    harp: str
    drums: str


PIECES = {
    "eraser": Piece(
        132, -3, MINOR, "1163 1175",
        "5--3 5.8. 7-5- 3-.. 6--8 6.3. 5-3- 7--. 5--3 5.8. 9-8- 5-.. 7--9 7.4. 5--- 2-..",
        "1.11.181", "15853585", "khshkksh",
    ),
    "paint": Piece(
        120, 2, MAJOR, "1415 1451",
        "3.5. 8.53 4.6. 8-6. 5.3. 1.35 2.5. 7-.. 3.5. 8.98 6.8. 4-6. 5.7. 9.75 8.5. 8-..",
        "1.5.1.5.", ".3.5.3.5", "k.sh.hsh",
    ),
    "race": Piece(
        156, 4, MAJOR, "1564 1545",
        "1-35 -8-5 7--5 --2- 6-68 -6-3 4--- 6-8- 8-58 -9-8 9--7 --5- 8-6- 4-6- 5-7- 9---",
        "11811181", "58385838", "khshkhss",
    ),
    "football": Piece(
        112, -2, MAJOR, "1145 6451",
        "5-5- 358- 5--- ..35 6-6- 468- 7--5 --.. 6-8- 6-3- 4-6- 8-6- 5-57 9-7- 8--- ....",
        "1..15..5", "..3..5.8", "k.sk.ks.",
    ),
    "doodle": Piece(
        84, 5, MAJOR, "1625 3645",
        "3--- 5-3- 1--- ..6- 4--- 6-4- 2--- .... 5--- 7-5- 8--6 --3- 4-6- 8-6- 5--- 2---",
        "1---5---", "1358.5.3", "..h...h.",
    ),
}  # fmt: skip


def note(semitones: int, seconds: float) -> Array:
    hz = 261.63 * 2 ** (semitones / 12)
    sound = tone(hz, hz, seconds, 2.5 / seconds)
    edge = np.minimum(np.arange(len(sound)) / 100, 1)  # A hard start or end would click.
    softened: Array = sound * edge * edge[::-1]
    return softened


def looped(piece: Piece) -> Array:
    """The chords three times: with the tune, without it, and with it an octave higher too."""
    step = 30 / piece.beats_a_minute
    chords, tune = piece.chords.replace(" ", ""), piece.tune.replace(" ", "")
    mix = np.zeros(round(3 * len(tune) * step * RATE))

    def add(sound: Array, at: int) -> None:
        mix[(round(at * step * RATE) + np.arange(len(sound))) % len(mix)] += sound

    def play(notes: str, start: int, root: int, octave: int, volume: float) -> None:
        for at, mark in enumerate(notes):
            if mark.isdigit():
                steps = len(notes) - at - len(notes[at + 1 :].lstrip("-"))
                higher, degree = divmod(root + int(mark) - 2, 7)
                pitch = piece.key + piece.scale[degree] + 12 * (octave + higher)
                add(note(pitch, steps * step) * volume, start + at)

    drums = {
        "k": tone(130, 45, 0.16, 18) * 0.9,
        "s": noise(0.14, 26, 2) * 0.4,
        "h": np.diff(noise(0.04, 90, 1)) * 0.12,
    }
    for bar, chord in enumerate(chords * 3):
        play(piece.bass, bar * 8, int(chord), -2, 0.7)
        play(piece.harp, bar * 8, int(chord), -1, 0.3)
        for at, mark in enumerate(piece.drums):
            if mark in drums:
                add(drums[mark], bar * 8 + at)
    for start, octave in (0, 0), (2 * len(tune), 1), (2 * len(tune), 0):
        play(tune, start, 1, octave, 0.6 - 0.35 * octave)
    quiet: Array = mix * 0.6 / abs(mix).max()
    return quiet


def podium() -> Array:
    """A drum roll while the steps rise, and then a fanfare. A note is semitones, and beats."""
    melody = [(7, 1), (7, 1), (7, 1), (12, 3), (9, 1), (12, 1), (14, 1), (16, 3), (14, 1), (16, 1)]
    melody += [(17, 1), (19, 2), (16, 1), (17, 2), (14, 1), (12, 9)]
    bass = [(-5, 3), (-12, 3), (-7, 3), (-12, 3), (-10, 3), (-8, 3), (-5, 3), (-12, 9)]
    voices = [
        np.concatenate([note(pitch + shift, beats * BEAT) for pitch, beats in notes])
        for notes, shift in ((melody, 0), (melody, -12), (bass, 0))
    ]
    length = min(map(len, voices))
    fanfare = np.sum([voice[:length] for voice in voices], axis=0)
    roll = np.concatenate([noise(0.06, 35, 4) * (0.2 + n / 40) for n in range(40)])
    return np.concatenate([roll, fanfare]) * 0.17


if __name__ == "__main__":
    (folder := FOLDER.with_name("music")).mkdir(exist_ok=True)
    soundfile.write(folder / "podium.mp3", podium(), RATE)
    for name, piece in PIECES.items():
        soundfile.write(folder / f"{name}.mp3", looped(piece), RATE)
