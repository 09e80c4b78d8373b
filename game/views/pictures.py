"""Mods' pictures, as textures."""

from collections.abc import Mapping

from arcade.gl import Context, Texture2D
from PIL import ImageOps

from game.engine.mods.files import ModFile, open_picture
from game.render.shapes import Sprite


class Pictures:
    def __init__(self, context: Context) -> None:
        self.sprites: dict[str, Sprite] = {}  # by name
        self.textures: list[Texture2D] = []  # by a sprite's number
        self._context = context
        self._files: Mapping[str, ModFile] = {}
        self._made: dict[str, Texture2D] = {}  # by digest

    def use(self, files: Mapping[str, ModFile]) -> None:
        if files is self._files:
            return
        self._files, old, self._made = files, self._made, {}
        self.sprites, self.textures = {}, []
        for name, file in files.items():
            if not file.is_sound:
                texture = self._made[file.digest] = old.get(file.digest) or self._texture(file)
                width, height = (side / max(texture.size) for side in texture.size)
                self.sprites[name] = Sprite(len(self.textures), width, height)
                self.textures.append(texture)

    def _texture(self, file: ModFile) -> Texture2D:
        picture = ImageOps.exif_transpose(open_picture(file.data)).convert("RGBA").convert("RGBa")
        edge = self._context.CLAMP_TO_EDGE
        texture = self._context.texture(
            picture.size, data=picture.tobytes(), wrap_x=edge, wrap_y=edge
        )
        texture.build_mipmaps()
        texture.filter = self._context.LINEAR_MIPMAP_LINEAR, self._context.LINEAR
        return texture
