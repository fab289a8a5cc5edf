"""<simhdf/simhdf.h> for ctypes."""

import ctypes
import functools
import os
from ctypes import POINTER, c_char_p, c_double, c_int, c_int64, c_void_p
from typing import Any

import numpy as np

TYPES = ["f8", "f4", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "text"]
POINT_DATA, CELL_DATA, POINTS = range(3)

Warn = ctypes.CFUNCTYPE(None, c_char_p, c_void_p)
Progress = ctypes.CFUNCTYPE(c_int, c_double, c_void_p)


def _structure(**members: Any) -> Any:
    return type("Structure", (ctypes.Structure,), {"_fields_": list(members.items())})


Options = _structure(
    mesh_mode=c_int,
    existing_file=c_int,
    compression_level=c_int,
    left_out_is_absent=c_int,
    replace_on_close=c_int,
    arrays_may_change_type=c_int,
    back_end=c_int,
    mpi_hints=POINTER(c_char_p),
    largest_chunk=c_int64,
    warn=Warn,
    progress=Progress,
    context=c_void_p,
)
Array = _structure(
    name=c_char_p,
    location=c_int,
    type=c_int,
    components=c_int,
    component_names=POINTER(c_char_p),
    attributes=c_char_p,
    is_static=c_int,
    label=c_char_p,
)
Box = _structure(values=c_void_p, held=POINTER(c_int64), taken=POINTER(c_int64))
Ids = _structure(values=c_void_p, count=c_int64, type=c_int)
Cells = _structure(
    point_count=c_int64,
    types=c_void_p,
    count=c_int64,
    offsets=Ids,
    connectivity=Ids,
    cell_face_offsets=Ids,
    cell_faces=Ids,
    face_offsets=Ids,
    face_connectivity=Ids,
    first_id=c_int,
)


@functools.cache
def _library() -> Any:
    library = ctypes.CDLL(os.environ["SIMHDF_BUILD"] + "/lib/libsimhdf.so")
    library.simhdf_error_message.restype = c_char_p
    return library


def call(name: str, *arguments: Any) -> str:
    """Gives the error, or an empty string."""
    status = getattr(_library(), "simhdf_" + name)(*arguments)
    message = str(_library().simhdf_error_message().decode())
    assert bool(status) == bool(message)
    return message


def type_of(values: np.ndarray) -> int:
    """A type that the interface lacks gets a number that it does not know."""
    name = values.dtype.str[1:]
    return TYPES.index(name) if name in TYPES else -1


def array_of(kind: Any, values: Any) -> Any:
    return (kind * len(values))(*values)


def address_of(values: np.ndarray) -> c_void_p:
    assert values.flags.c_contiguous
    return c_void_p(values.ctypes.data)
