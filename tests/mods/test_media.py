"""Whatever a pupil saves, every client gets one plain form of it."""

import io
import os
import struct
import subprocess
import sys
import wave

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms
from support.media import grey_png, saved, tone
from support.programs import ROOT

from game.engine.media import files, pictures, sounds
from game.engine.media.mod_file import LARGEST_FILE

GREY = Image.new("RGB", (32, 32), (128, 128, 128))
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
PICTURES = {
    "16 bits": (grey_png(16, 0x8080), 255),
    "gamma": (grey_png(8, 0x80, gAMA=struct.pack(">I", 100_000)), 255),
    "clear 2": (grey_png(2, 1, tRNS=struct.pack(">H", 1)), 0),
    "clear 4": (grey_png(4, 5, tRNS=struct.pack(">H", 5)), 0),
    "clear 8": (grey_png(8, 85, tRNS=struct.pack(">H", 85)), 0),
    "clear 16": (grey_png(16, 0x5555, tRNS=struct.pack(">H", 0x5555)), 0),
    "webp": (saved(GREY, "WEBP", lossless=True), 255),
    "gif": (saved(GREY, "GIF"), 255),
    "cmyk": (saved(GREY.convert("CMYK"), "JPEG"), 255),
    "profile": (saved(GREY, "PNG", icc_profile=SRGB), 255),
    "bad profile": (saved(GREY, "PNG", icc_profile=b"junk"), 255),
}
SOUNDS = {
    "cut inside a sample": tone()[:1045],
    "extensible": tone(kind="WAVEX"),
    "float": tone(subtype="FLOAT"),
    "8 bits": tone(subtype="PCM_U8"),
    "24 bits at 96 kHz": tone(rate=96_000, subtype="PCM_24", channels=2),
    "six channels": tone(channels=6),
    "mp3": tone(kind="MP3"),
    "vorbis": tone(kind="OGG"),
    "opus": tone(kind="OGG", subtype="OPUS"),
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_has_8_bits_and_no_tags(name):
    data, opacity = PICTURES[name]
    picture = Image.open(io.BytesIO(pictures.plain_picture(data).data))
    assert picture.mode in ("RGB", "RGBA")
    assert not {"gamma", "icc_profile", "transparency"} & picture.info.keys()
    *colour, alpha = picture.convert("RGBA").getpixel((9, 9))
    assert alpha == opacity and (not opacity or colour == pytest.approx([128] * 3, abs=2))


def test_a_phones_photo_is_turned_upright_and_shrunk_and_loses_its_tags():
    tags = Image.Exif()
    tags[0x0112], tags[0x013B] = 6, "A pupil's name"
    file = pictures.plain_picture(saved(GREY.resize((4000, 3000)), "JPEG", exif=tags))
    assert Image.open(io.BytesIO(file.data)).size == (768, 1024) and b"pupil" not in file.data


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_a_wav_of_16_bits_with_its_pitch_and_level(name):
    with wave.open(io.BytesIO(sounds.plain_sound(SOUNDS[name]).data)) as sound:
        assert sound.getsampwidth() == 2 and sound.getnchannels() <= 2
        samples = np.frombuffer(sound.readframes(10**6), "<i2")[:: sound.getnchannels()]
        pitch = abs(np.fft.rfft(samples)).argmax() * sound.getframerate() / len(samples)
    assert pitch == pytest.approx(440, abs=10) and samples.max() == pytest.approx(16384, rel=0.2)


def test_music_is_an_mp3_at_a_rate_at_which_the_longest_fits():
    noise = np.random.default_rng(1).uniform(-1, 1, (960_000, 2))
    soundfile.write(original := io.BytesIO(), noise, 48_000, format="WAV")
    file = sounds.plain_sound(original.getvalue())
    assert soundfile.info(io.BytesIO(file.data)).format == "MP3"
    assert len(file.data) / 20 * sounds.LONGEST_SECONDS < LARGEST_FILE
    assert files.received("tune.wav", file.data) == file == sounds.plain_sound(file.data)


@pytest.mark.parametrize(
    ("convert", "data", "cause"),
    [
        (sounds.plain_sound, tone(0), "no sound in it"),
        (sounds.plain_sound, tone(301, rate=1000), "longer than 5 minutes"),
        (pictures.plain_picture, saved(Image.new("1", (9000, 9000)), "PNG"), "64 megapixels"),
    ],
    ids=["empty", "long", "huge"],
)
def test_what_is_past_a_limit_is_refused_by_name(convert, data, cause):
    with pytest.raises(ValueError, match=cause):
        convert(data)


@given(st.sampled_from([*PICTURES, *SOUNDS]), st.integers(0, 1200), st.binary(max_size=4))
def test_a_damaged_file_is_refused_or_is_one_that_a_client_takes(name, place, damage):
    data = SOUNDS.get(name) or PICTURES[name][0]
    place %= len(data)
    data = data[:place] + (damage and damage + data[place + len(damage) :])
    try:
        file = (sounds.plain_sound if name in SOUNDS else pictures.plain_picture)(data)
    except ValueError:
        return
    assert files.received("a.wav" if name in SOUNDS else "a.png", file.data) == file


def test_the_desktop_hears_an_mp3_in_pieces_as_it_is_whole(display):
    from game.client.sound import Recording

    file = files.received("a.mp3", tone(3, 44_100, "MP3"))
    recording, whole = Recording(file), soundfile.read(io.BytesIO(file.data), dtype="int16")[0]
    pieces = [recording.get_audio_data(8192) for _ in range(20)]
    heard = np.frombuffer(b"".join(bytes(each.data) for each in pieces), "<i2")
    assert abs(heard - whole[: len(heard)]).max() < 3


PLAY_ALL = """
import pathlib, sys, time, pyglet
pyglet.options.shadow_window, pyglet.options.audio = False, ("openal",)
from game.client.sound import Recording, Sounds
from game.engine.media.files import received
assert "OpenAL" in type(pyglet.media.get_audio_driver()).__name__
reads, read = [], Recording.get_audio_data
Recording.get_audio_data = lambda *given: reads.append(data := read(*given)) or data
sounds, paths = Sounds(), sorted(pathlib.Path(sys.argv[1]).glob("*.wav"))
for file in (received(path.name, path.read_bytes()) for path in paths):
    sounds.play("it", {"it": file})
    reads.clear()
    sounds.loop_music(file)
    while sum(data.length for data in reads if data) < 3 * len(file.data):
        time.sleep(0.01)
sounds.loop_music(None)
"""


def test_a_real_driver_plays_and_loops_even_what_a_careless_server_sends(tmp_path, display):
    for name in "cut inside a sample", "mp3", "float":
        (tmp_path / f"{name}.wav").write_bytes(SOUNDS[name])
    environment = os.environ | {"ALSOFT_DRIVERS": "null"}
    command = [sys.executable, "-c", PLAY_ALL, tmp_path]
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, timeout=60)
    assert result.returncode == 0 and b"Traceback" not in result.stderr, result.stderr.decode()
