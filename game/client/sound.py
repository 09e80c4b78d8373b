"""The sound effects, and the music."""

import io
from collections.abc import Mapping

import arcade
import pyglet
import soundfile
from pyglet.media.codecs import AudioData, AudioFormat, StreamingSource

import assets
from game.engine.media.mod_file import MP3, ModFile

IDLE_PITCH, PITCH_SPEED = 0.6, 420  # the pitch rises by 1 for each so many pixels a second
HIGHEST_PITCH = 2.0  # that Windows takes


class _Decoder(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """soundfile would seek after each read, which makes an MP3 crackle."""
        return False


class Recording(StreamingSource):
    """A mod's sound, decoded as it plays. pyglet reads an MP3 only where it finds a codec."""

    def __init__(self, file: ModFile, loops: bool = False) -> None:
        self._file, self._loops, self._sound = file, loops, _Decoder(io.BytesIO(file.data))
        channels, rate = self._sound.channels, self._sound.samplerate
        self.audio_format = AudioFormat(channels, 16, rate)  # type: ignore[assignment]

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0.0) -> AudioData | None:
        frames = int(num_bytes) // (2 * self._sound.channels)
        try:
            samples = self._sound.read(frames, "int16")
            if self._loops and not len(samples):
                self._sound = _Decoder(io.BytesIO(self._file.data))
                samples = self._sound.read(frames, "int16")
        except soundfile.SoundFileError:
            return None
        return AudioData(samples.tobytes(), samples.nbytes) if len(samples) else None


class Sounds:
    def __init__(self) -> None:
        files = (assets.FOLDER / "sounds").glob("*.wav")
        self._sounds = {file.stem: arcade.Sound(file) for file in files}
        music = (assets.FOLDER / "music").glob("*.mp3")
        self._pieces = {file.stem: ModFile.of(MP3, file.read_bytes()) for file in music}
        self._engine: pyglet.media.Player | None = None
        self._music: tuple[ModFile, pyglet.media.Player] | None = None

    def piece(self, name: str) -> ModFile | None:
        """Of the built-in music."""
        return self._pieces.get(name)

    def play(self, name: str, files: Mapping[str, ModFile]) -> None:
        """A built-in one, or one of `files`. One that has not come yet is left out."""
        if name in self._sounds:
            arcade.play_sound(self._sounds[name])
        elif (file := files.get(name)) and file.is_sound:
            Recording(file).play()

    def loop_music(self, file: ModFile | None, volume: float = 1) -> None:
        """None stops it. The one that is playing plays on."""
        if self._music and self._music[0] is not file:
            self._music[1].pause()
            self._music[1].delete()
            self._music = None
        if file and file.is_sound and not self._music:
            self._music = file, pyglet.media.Player()
            self._music[1].volume = volume
            self._music[1].queue(Recording(file, loops=True))
            self._music[1].play()
        elif self._music and self._music[1].volume != volume:
            self._music[1].volume = volume

    def run_engine(self, speed: float | None) -> None:
        """None stops it."""
        if speed is not None:
            self._engine = self._engine or arcade.play_sound(self._sounds["engine"], loop=True)
        if self._engine and speed is None:
            arcade.stop_sound(self._engine)
            self._engine = None
        elif self._engine and speed is not None:
            self._engine.pitch = min(IDLE_PITCH + speed / PITCH_SPEED, HIGHEST_PITCH)
