from support.mods import told, write

__all__ = ["told", "write"]
