from support.mods import write

__all__ = ["write"]
