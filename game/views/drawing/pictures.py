"""Mods' pictures, the built-in art and the games' own pictures, as textures."""

from collections.abc import Mapping

from arcade.gl import Context, Texture2D
from PIL import Image, ImageOps

import assets
from game.engine.media.mod_file import BUILT_IN_ART, ModFile
from game.engine.media.pictures import open_plain
from game.render.frames import MOST_FRAMES, PIXEL_ART_HEIGHT, Frame
from game.render.shapes import Sprite


class Pictures:
    """Each frame of a strip is a texture of its own, so that none bleeds into the next."""

    def __init__(self, context: Context) -> None:
        self._context = context
        games = sorted((assets.FOLDER / "pictures").glob("*.png"))
        self._games = [file.stem for file in games]
        # By a sprite's number.
        self.textures = [self._texture(open_plain(file.read_bytes())) for file in games]
        self._files: Mapping[str, ModFile] = {}
        self._strips: dict[str, Image.Image | None] = {}  # by name
        self._sprites: dict[tuple[str, int, int, bool], Sprite] = {}

    def of_game(self, mode: str) -> int | None:
        return self._games.index(mode) if mode in self._games else None

    def use(self, files: Mapping[str, ModFile]) -> None:
        if files is not self._files:
            self._files, self._strips, self._sprites = files, {}, {}
            self.textures = self.textures[: len(self._games)]

    def sprite_of(self, frame: Frame) -> Sprite | None:
        if frame.name not in self._strips:
            self._strips[frame.name] = self._open(frame.name)
        if not (strip := self._strips[frame.name]):
            return None
        count = 1 if frame.frames is None and frame.name in self._files else frame.frames
        count = max(1, min(count or round(strip.width / strip.height), MOST_FRAMES, strip.width))
        key = frame.name, count, frame.index_among(count), frame.mirrored
        if key not in self._sprites:
            self._sprites[key] = self._cut(strip, *key[1:])
        return self._sprites[key]

    def _open(self, name: str) -> Image.Image | None:
        if (file := self._files.get(name)) and not file.is_sound:
            return open_plain(file.data)
        if name in BUILT_IN_ART:
            return open_plain((assets.FOLDER / "art" / f"{name}.png").read_bytes())
        return None

    def _cut(self, strip: Image.Image, count: int, index: int, mirrored: bool) -> Sprite:
        left = index * strip.width // count
        frame = strip.crop((left, 0, left + strip.width // count, strip.height))
        self.textures.append(self._texture(ImageOps.mirror(frame) if mirrored else frame))
        width, height = (side / max(frame.size) for side in frame.size)
        return Sprite(len(self.textures) - 1, width, height)

    def _texture(self, picture: Image.Image) -> Texture2D:
        context, data = self._context, picture.convert("RGBA").convert("RGBa").tobytes()
        edge = context.CLAMP_TO_EDGE
        texture = context.texture(picture.size, data=data, wrap_x=edge, wrap_y=edge)
        texture.build_mipmaps()
        enlarging = context.NEAREST if picture.height <= PIXEL_ART_HEIGHT else context.LINEAR
        texture.filter = context.LINEAR_MIPMAP_LINEAR, enlarging
        return texture
