"""What a player is told about a game's controls."""

from game.client.devices.actions import BUTTONS
from game.client.devices.keyboard import Keyboard
from game.client.translations import Translations
from netcode.protocol.display import Controls, control_scheme


def how_to_play(mode: str, controls: Controls, keys: Keyboard, say: Translations) -> list[str]:
    hint = say.find(f"hint.{mode}") or say.find(f"keys.{control_scheme(controls)}")
    buttons = zip(map(keys.name_of, BUTTONS), controls.buttons, strict=False)
    lines = hint, *(f"{name}: {say(does)}" for name, does in buttons if does)
    return [line for line in lines if line]
