"""The Studio, in which pupils write games in a browser. None of their code runs on this server."""
