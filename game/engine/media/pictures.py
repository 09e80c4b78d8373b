"""Any picture becomes a PNG or a JPEG of 8 bits in sRGB. It keeps no profile, gamma or other tag,
so every client shows the same colours, and a photo does not tell where it was taken."""

import contextlib
import io
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageCms, ImageFile, ImageOps

from game.engine.media.mod_file import JPEG, PNG, ModFile

LARGEST_SIDE, MOST_PIXELS = 1024, 64_000_000  # of what clients get, and of an original
JPEG_QUALITY = 88
# Pillow brings a PNG's levels to 8 bits, but not the level that stands for transparency.
_KEY_SCALES = {"L;2": 85, "L;4": 17, "RGB;16B": 1 / 256}


def plain_picture(data: bytes) -> ModFile:
    """A large one is shrunk. Of an animation, it keeps the first frame. Raises ValueError."""
    with _decoding():
        original = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF"))
        if original.width * original.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        is_a_photo = original.format in ("JPEG", "MPO")
        original.draft(None, (LARGEST_SIDE, LARGEST_SIDE))
        _scale_key(original)
        picture = _in_srgb(_of_8_bits(ImageOps.exif_transpose(original)))
    picture.thumbnail((LARGEST_SIDE, LARGEST_SIDE), Image.Resampling.LANCZOS)
    picture.info, saved = {}, io.BytesIO()
    if is_a_photo:
        picture.convert("RGB").save(saved, "JPEG", quality=JPEG_QUALITY)
    else:
        picture.save(saved, "PNG")
    return ModFile.of(JPEG if is_a_photo else PNG, saved.getvalue())


def checked_type(data: bytes) -> str:
    return PNG if open_plain(data).format == "PNG" else JPEG


def open_plain(data: bytes) -> Image.Image:
    with _decoding():
        picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
        if max(picture.size) > LARGEST_SIDE:
            raise Image.DecompressionBombError
        picture.load()
    return picture


@contextlib.contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError:
        raise ValueError(f"it has over {MOST_PIXELS // 10**6} megapixels. Shrink it") from None
    except Exception:  # Pillow's decoders raise errors of many kinds at a damaged file.
        raise ValueError("it is damaged, or is no PNG, JPEG, WebP or GIF. Save it again") from None


def _scale_key(picture: ImageFile.ImageFile) -> None:
    if picture.format == "PNG" and "transparency" in picture.info:
        scale = _KEY_SCALES.get(str(picture.tile[0].args))
        if scale:
            key = (np.array(picture.info["transparency"]) * scale).astype(int).tolist()
            picture.info["transparency"] = key if isinstance(key, int) else tuple(key)


def _of_8_bits(picture: Image.Image) -> Image.Image:
    if picture.mode != "I;16":
        return picture
    levels = np.asarray(picture)
    opacity = np.where(levels == picture.info.get("transparency", -1), 0, 255)
    return Image.fromarray(np.dstack([levels >> 8, opacity]).astype(np.uint8))


def _in_srgb(picture: Image.Image) -> Image.Image:
    """As RGBA. A profile that cannot be used is ignored, as browsers do."""
    coloured = picture if picture.mode == "CMYK" else picture.convert("RGBA")
    if profile := picture.info.get("icc_profile"):
        with contextlib.suppress(ImageCms.PyCMSError):
            srgb, mode = ImageCms.createProfile("sRGB"), coloured.mode.replace("CMYK", "RGB")
            own = io.BytesIO(profile)
            coloured = ImageCms.profileToProfile(coloured, own, srgb, outputMode=mode) or coloured
    return coloured.convert("RGBA")
