from support.mods import forget_mods, write

__all__ = ["forget_mods", "write"]
