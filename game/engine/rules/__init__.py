"""Rules: functions about one entity, as trees that the server and every client can run."""
