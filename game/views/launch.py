"""Opens the window and runs it. Importing arcade can itself fail, so that happens in here."""

from game.client.connection import Connection, Options
from game.client.preferences import PreferencesFile
from game.client.problem import Problem
from game.client.translations import Translations

# By name, since most of these cannot be imported on a machine where they are raised.
_CAUSES = {
    "NoSuchDisplayException": "window.no_display",
    "ContextException": "window.old_opengl",
    "NoSuchConfigException": "window.old_opengl",
    "NoOpenGLException": "window.old_opengl",
    "ShaderException": "window.old_opengl",
    "MissingFunctionException": "window.old_opengl",
    "ImportError": "window.no_library",
}


def run_window(
    options: Options,
    file: PreferencesFile,
    say: Translations,
    connection: Connection | None,
    typed: str,
) -> None:
    """Returns when the window is closed. Raises Problem if it cannot open, or if `connection` fails
    before play begins."""
    try:
        import arcade

        from game.views.window import GameWindow

        window = GameWindow(options, file, say)
    except Exception as error:
        if connection:
            connection.close()
        if cause := _CAUSES.get(type(error).__name__):
            raise Problem(cause, cause=error) from None
        raise
    if connection:
        window.connect(connection, typed, failure_is_fatal=True)
    try:
        arcade.run()
    finally:
        if not window.closed:
            window.close()
    if window.fatal:
        raise window.fatal
