"""Machine code as plain bytes, which this process can run with no help from LLVM.

LLVM writes an ELF object, for Windows too. In its large code model, all that is left to fill in is
whole 64-bit addresses: of the code's own constants, and of the functions that it calls.
"""

import ctypes
import io
import mmap
import platform
import sys
import weakref
from collections.abc import Callable
from typing import Any

import msgspec

IS_POSSIBLE = sys.platform in ("linux", "win32") and platform.machine() in ("x86_64", "AMD64")
_ABSOLUTE_64, _ALLOCATED = 1, 2  # ELF's numbers for a kind of relocation, and a section's flag


class Image(msgspec.Struct, frozen=True):
    code: bytes
    entry: int
    # Where an address goes, the function that it is counted from or "" for the code, and how far.
    addresses: list[tuple[int, str, int]]


def link(elf: bytes) -> Image:
    """Raises RuntimeError."""
    from elftools.elf.elffile import ELFFile

    file: Any = ELFFile(io.BytesIO(elf))
    code, starts, addresses = b"", {}, []
    for number, section in enumerate(file.iter_sections()):
        if section["sh_flags"] & _ALLOCATED and section.name != ".eh_frame":
            code += bytes(-len(code) % max(1, section["sh_addralign"]))
            starts[number] = len(code)
            code += section.data()
    symbols = file.get_section_by_name(".symtab")

    def place_of(symbol: Any) -> tuple[str, int]:
        if symbol["st_shndx"] == "SHN_UNDEF":
            return symbol.name, 0
        return "", starts[symbol["st_shndx"]] + symbol["st_value"]

    for section in file.iter_sections("SHT_RELA"):
        for each in section.iter_relocations() if section["sh_info"] in starts else ():
            if each["r_info_type"] != _ABSOLUTE_64:
                raise RuntimeError(f"the code has a relocation of the kind {each['r_info_type']}")
            name, offset = place_of(symbols.get_symbol(each["r_info_sym"]))
            at = starts[section["sh_info"]] + each["r_offset"]
            addresses.append((at, name, offset + each["r_addend"]))
    return Image(code, place_of(symbols.get_symbol_by_name("run")[0])[1], addresses)


def load(image: Image, signature: type, address_of: Callable[[str], int]) -> Callable[..., Any]:
    """The memory is never writable and executable at once. Raises OSError."""
    memory, code = _Memory(len(image.code)), bytearray(image.code)
    for at, name, offset in image.addresses:
        address = (address_of(name) if name else memory.address) + offset
        code[at : at + 8] = address.to_bytes(8, "little")
    ctypes.memmove(memory.address, bytes(code), len(code))
    memory.make_executable()
    run: Callable[..., Any] = signature(memory.address + image.entry)
    vars(run)["memory"] = memory
    return run


if sys.platform == "win32":
    _COMMIT_AND_RESERVE, _RELEASE, _READ_WRITE, _EXECUTE_READ = 0x3000, 0x8000, 0x04, 0x20
    _kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel32.VirtualAlloc.restype = ctypes.c_void_p

    class _Memory:
        def __init__(self, size: int) -> None:
            self._size = ctypes.c_size_t(size)
            self.address = _kernel32.VirtualAlloc(
                None, self._size, _COMMIT_AND_RESERVE, _READ_WRITE
            )
            if not self.address:
                raise ctypes.WinError(ctypes.get_last_error())
            self._start = ctypes.c_void_p(self.address)
            weakref.finalize(
                self, _kernel32.VirtualFree, self._start, None, _RELEASE
            ).atexit = False

        def make_executable(self) -> None:
            before = ctypes.byref(ctypes.c_ulong())
            if not _kernel32.VirtualProtect(self._start, self._size, _EXECUTE_READ, before):
                raise ctypes.WinError(ctypes.get_last_error())

else:

    class _Memory:
        def __init__(self, size: int) -> None:
            self._pages = mmap.mmap(-1, size, mmap.MAP_PRIVATE)
            self.address = ctypes.addressof(ctypes.c_char.from_buffer(self._pages))

        def make_executable(self) -> None:
            start, size = ctypes.c_void_p(self.address), ctypes.c_size_t(len(self._pages))
            protect = ctypes.CDLL(None, use_errno=True).mprotect
            if protect(start, size, mmap.PROT_READ | mmap.PROT_EXEC):
                raise OSError(ctypes.get_errno(), "this system lets no new code run")
