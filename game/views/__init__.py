"""The desktop screens. Internal."""

import pyglet

pyglet.options.debug_gl = False  # it would ask the driver for errors after every call
