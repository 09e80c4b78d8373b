"""Synthesises assets/music: python -m scripts.make_music"""

import numpy as np
import soundfile

from netcode.basics import Array
from scripts.make_sounds import FOLDER, RATE, noise, tone

BEAT = 0.17  # seconds


def played(notes: list[tuple[int, int]]) -> Array:
    """Each is so many semitones above middle C, for so many beats."""
    pitches = ((261.63 * 2 ** (note / 12), beats * BEAT) for note, beats in notes)
    return np.concatenate([tone(hz, hz, seconds, 2.5 / seconds) for hz, seconds in pitches])


def podium() -> Array:
    """A drum roll while the steps rise, and then a fanfare."""
    melody = [(7, 1), (7, 1), (7, 1), (12, 3), (9, 1), (12, 1), (14, 1), (16, 3), (14, 1), (16, 1)]
    melody += [(17, 1), (19, 2), (16, 1), (17, 2), (14, 1), (12, 9)]
    bass = [(-5, 3), (-12, 3), (-7, 3), (-12, 3), (-10, 3), (-8, 3), (-5, 3), (-12, 9)]
    voices = [played(melody), played([(note - 12, beats) for note, beats in melody]), played(bass)]
    length = min(map(len, voices))
    fanfare = np.sum([voice[:length] for voice in voices], axis=0)
    roll = np.concatenate([noise(0.06, 35, 4) * (0.2 + n / 40) for n in range(40)])
    return np.concatenate([roll, fanfare]) * 0.17


if __name__ == "__main__":
    (folder := FOLDER.with_name("music")).mkdir(exist_ok=True)
    soundfile.write(folder / "podium.mp3", podium(), RATE)
