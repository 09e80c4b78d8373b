from support.mods import forget_mods, told, write

__all__ = ["forget_mods", "told", "write"]
