"""The files that a browser needs for the Studio: Python, the engine, the editor and the docs."""
