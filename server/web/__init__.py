"""HTTP: the pages, and the WebSockets that lead to gateways."""
