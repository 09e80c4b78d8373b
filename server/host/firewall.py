"""What a school's IT must run on Windows, so that phones get through."""

import sys

from game.common.lan import MDNS_PORT


def rules_for(program: str, port: int) -> tuple[str, ...]:
    """Whoever answers the firewall's prompt without admin rights gets rules that block the
    program. Those win over any that allow it, so they go first."""
    netsh, whose = "netsh advfirewall firewall", f'dir=in program="{program}"'
    allow = f"{netsh} add rule name=Eraser {whose} action=allow profile=any"
    return (
        f"{netsh} delete rule name=all {whose}",
        f"{allow} protocol=TCP localport={port}",
        f"{allow} protocol=UDP localport={port},{MDNS_PORT}",
    )


def rules_here(port: int) -> tuple[str, ...]:
    if sys.platform != "win32":
        return ()
    import _winapi

    # sys.executable may be a virtual environment's starter, or the Store's alias.
    return rules_for(_winapi.GetModuleFileName(0), port)
