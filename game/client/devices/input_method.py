"""On Windows an input method, as for Chinese, takes letters and Shift before a game sees them. So
it is on only while there is a field to type in."""

import ctypes
import sys
from collections.abc import Iterable
from typing import Any

_NO_CONTEXT, _DEFAULT_CONTEXT = 0, 0x10  # ImmAssociateContextEx's flags


class InputMethod:
    def __init__(self, imm32: Any, windows: Iterable[int]) -> None:
        self._imm32, self._windows, self._is_on = imm32, list(windows), True

    @classmethod
    def of(cls, window: Any) -> "InputMethod":
        if sys.platform == "win32":
            return cls(ctypes.windll.imm32, (window._hwnd, window._view_hwnd))
        return cls(None, ())

    def switch(self, on: bool) -> None:
        if on != self._is_on:
            self._is_on = on
            for handle in self._windows:
                flags = _DEFAULT_CONTEXT if on else _NO_CONTEXT
                self._imm32.ImmAssociateContextEx(ctypes.c_void_p(handle), None, flags)
