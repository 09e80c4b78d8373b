"""The host's pages in Chromium."""


def console(new_phone, server):
    """Logged in. It says yes to every question."""
    host = new_phone((1280, 900), touch=False, fps=5)
    host.page.on("dialog", lambda dialog: dialog.accept("Renamed"))
    host.page.goto(f"{server.url}/host")
    log_in(host, server)
    return host


def log_in(host, server):
    host.page.fill("#password", server.password)
    host.press("Log in")
    host.expect("Pause all play")


def projector(new_phone, link):
    screen = new_phone((1280, 720), touch=False, reduced_motion="reduce")
    screen.page.goto(link)
    return screen
