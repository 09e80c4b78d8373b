"""What runs in a browser's worker, under Pyodide: a pupil's game, with the server's own Match."""
