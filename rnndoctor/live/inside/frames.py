"""Reads the local variables of running functions, and changes nothing.

Before Python 3.13, reading `frame.f_locals` rewrites the very dict that `locals()` gave to the function, and keeps
every value in it alive. So the variables are read where the frame keeps them.
"""

import sys
from contextlib import suppress

from .own_code import OUR_FOLDER
from .snapshot import frames_from, frames_of_other_threads

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, FrameType
    from typing import Any

_IS_FUNCTION = 1  # CO_OPTIMIZED
# Python 3.11's _PyInterpreterFrame, counted in pointers.
_CODE_SLOT_3_11, _FIRST_VARIABLE_SLOT_3_11 = 4, 9
_VERSION = sys.version_info[:2]


def running_variables() -> "list[tuple[str, str, Any]]":
    """The function, name and value of each local variable, outermost calls first."""
    found: "list[tuple[str, str, Any]]" = []
    for frames in [*frames_of_other_threads().values(), frames_from(sys._getframe(1))]:
        for frame in reversed(frames):
            code = frame.f_code
            if code.co_flags & _IS_FUNCTION and not code.co_filename.startswith(OUR_FOLDER):
                found += [(code.co_name, name, value) for name, value in _variables(frame)]
    return found


def _variables(frame: "FrameType") -> "list[tuple[str, Any]]":
    if _VERSION >= (3, 13):
        return list(frame.f_locals.items())
    try:
        read = _reader(frame)
    except ImportError:  # a Python built without ctypes
        return []
    found = []
    for slot, name in enumerate(_slot_names(frame.f_code)):
        with suppress(ValueError, NameError):  # It has no value yet.
            found.append((name, read(slot, name)))
    return found


def _slot_names(code: "CodeType") -> "tuple[str, ...]":
    cells = code.co_cellvars
    if _VERSION >= (3, 11):  # An argument that a closure uses has one slot, where it used to have two.
        cells = tuple(name for name in cells if name not in code.co_varnames)
    return code.co_varnames + cells + code.co_freevars


def _reader(frame: "FrameType") -> "Callable[[int, str], Any]":
    """Each read is a single call that holds the GIL, so the frame's own thread cannot come in between."""
    import ctypes

    pointer = ctypes.sizeof(ctypes.c_void_p)
    if sys.implementation.name != "cpython" or pointer != 8:
        raise ImportError("the layout of its frames is not known")
    if _VERSION == (3, 12):
        signature = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.py_object, ctypes.py_object)
        get_variable = signature(("PyFrame_GetVar", ctypes.pythonapi))
        return lambda slot, name: get_variable(frame, name)
    slots: "Any"
    if _VERSION == (3, 11):
        # After the object's header and f_back. It is followed anew on each read: a frame moves when it returns.
        f_frame = id(frame) + object.__basicsize__ + pointer
        if ctypes.POINTER(ctypes.c_void_p).from_address(f_frame)[_CODE_SLOT_3_11] != id(frame.f_code):
            raise ImportError("the layout of its frames is not known")
        slots, first = ctypes.POINTER(ctypes.py_object).from_address(f_frame), _FIRST_VARIABLE_SLOT_3_11
    else:
        f_localsplus = id(frame) + type(frame).__basicsize__ - pointer  # the last field
        slots, first = ctypes.cast(f_localsplus, ctypes.POINTER(ctypes.py_object)), 0
    shared = frame.f_code.co_cellvars + frame.f_code.co_freevars

    def read(slot: int, name: str) -> "Any":
        value = slots[first + slot]
        return value.cell_contents if name in shared and type(value).__name__ == "cell" else value

    return read
