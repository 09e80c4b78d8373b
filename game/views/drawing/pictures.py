"""Mods' pictures and the built-in games' own, as textures."""

from collections.abc import Mapping

from arcade.gl import Context, Texture2D

import assets
from game.engine.media.mod_file import ModFile
from game.engine.media.pictures import open_plain
from game.render.shapes import Sprite


class Pictures:
    def __init__(self, context: Context) -> None:
        self.sprites: dict[str, Sprite] = {}  # by name
        self._context = context
        games = sorted((assets.FOLDER / "pictures").glob("*.png"))
        self._games = [file.stem for file in games]
        self.textures = [self._texture(file.read_bytes()) for file in games]  # by a sprite's number
        self._files: Mapping[str, ModFile] = {}
        self._made: dict[str, Texture2D] = {}  # by digest

    def of_game(self, mode: str) -> int | None:
        return self._games.index(mode) if mode in self._games else None

    def use(self, files: Mapping[str, ModFile]) -> None:
        if files is self._files:
            return
        self._files, old, self._made = files, self._made, {}
        self.sprites, self.textures = {}, self.textures[: len(self._games)]
        for name, file in files.items():
            if not file.is_sound:
                texture = self._made[file.digest] = old.get(file.digest) or self._texture(file.data)
                width, height = (side / max(texture.size) for side in texture.size)
                self.sprites[name] = Sprite(len(self.textures), width, height)
                self.textures.append(texture)

    def _texture(self, data: bytes) -> Texture2D:
        picture = open_plain(data).convert("RGBA").convert("RGBa")
        edge = self._context.CLAMP_TO_EDGE
        texture = self._context.texture(
            picture.size, data=picture.tobytes(), wrap_x=edge, wrap_y=edge
        )
        texture.build_mipmaps()
        texture.filter = self._context.LINEAR_MIPMAP_LINEAR, self._context.LINEAR
        return texture
