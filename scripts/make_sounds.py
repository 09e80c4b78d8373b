"""Synthesises assets/sounds/*.wav."""

import wave
from pathlib import Path

import numpy as np

from netcode.basics import Array

FOLDER = Path(__file__).parent.parent / "assets" / "sounds"
RATE = 22050


def tone(start_hz: float, end_hz: float, seconds: float, decay: float) -> Array:
    time = np.arange(int(seconds * RATE)) / RATE
    phase = np.cumsum(np.geomspace(start_hz, end_hz, len(time))) * 2 * np.pi / RATE
    return (np.sin(phase) + 0.25 * np.sin(2 * phase)) * np.exp(-time * decay)


def noise(seconds: float, decay: float, smoothing: int) -> Array:
    time = np.arange(int(seconds * RATE)) / RATE
    hiss = np.random.default_rng(1).uniform(-1, 1, len(time))
    smooth: Array = np.convolve(hiss, np.ones(smoothing) / smoothing**0.5, "same")
    return smooth * np.exp(-time * decay)


def engine() -> Array:
    """Whole cycles of each partial, so that it loops without a seam."""
    phase = np.arange(RATE // 2) / RATE * 2 * np.pi
    drone = sum(np.sin(phase * 70 * partial + partial**2) / partial for partial in range(1, 9))
    throb: Array = drone * (1 + 0.3 * np.sin(phase * 34))
    return throb


def save(name: str, samples: Array, volume: float, fade: int = 80, folder: Path = FOLDER) -> None:
    edge = np.minimum(np.arange(1, len(samples) + 1) / fade, 1)  # a hard start or end would click
    samples = samples * edge * edge[::-1] * volume / abs(samples).max()
    with wave.open(str(folder / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 32767).astype("<i2").tobytes())


if __name__ == "__main__":
    save("death", tone(330, 45, 0.7, 5) + 0.6 * noise(0.7, 8, 9), 0.7)
    save("hit", tone(900, 300, 0.12, 25) + 0.5 * noise(0.12, 40, 2), 0.5)
    save("pop", tone(420, 110, 0.22, 16) + 0.3 * noise(0.22, 24, 6), 0.3)
    save("spawn", np.concatenate([tone(hz, hz, 0.09, 14) for hz in (392, 523, 784)]), 0.35)
    save("click", tone(700, 900, 0.05, 50), 0.25)
    save("bump", tone(140, 50, 0.2, 20) + 0.8 * noise(0.2, 30, 5), 0.6)
    fanfare = np.concatenate([tone(hz, hz, 0.15, 4) for hz in (523, 659, 784, 1047, 784, 1047)])
    save("cheer", fanfare + 0.5 * noise(1, 1.5, 4)[: len(fanfare)], 0.45, fade=900)
    save("engine", engine(), 0.14, fade=1)
