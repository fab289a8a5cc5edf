"""What this process has read and what it holds, for tests of shares and leaks."""

import ctypes
import gc
import mmap
import os
from pathlib import Path

import numpy as np


def bytes_read() -> int:
    """All that read calls have returned so far."""
    return proc_number("io", "rchar")


def open_descriptors() -> int:
    return len(os.listdir("/proc/self/fd"))


def heap_bytes() -> int:
    """Memory that is allocated and not yet freed."""

    class Usage(ctypes.Structure):
        _fields_ = [(f"field{i}", ctypes.c_size_t) for i in range(10)]

    gc.collect()
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = Usage
    usage = mallinfo()
    mapped, in_arenas = usage.field4, usage.field7
    return int(mapped + in_arenas)


def resident_bytes() -> int:
    """Memory that has been touched and is still in use."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    return 1024 * proc_number("status", "RssAnon")


def drop_from_cache(path: str | Path) -> None:
    with open(path, "rb") as file:
        os.fsync(file.fileno())
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def cached_fraction(path: Path, offset: int, size: int) -> float:
    """How much of a part of a file the system has in memory."""
    mapped = np.memmap(path, mode="r")
    pages = np.zeros(-(-mapped.size // mmap.PAGESIZE), np.uint8)
    arguments = (mapped.ctypes.data, mapped.size, pages.ctypes.data)
    assert ctypes.CDLL(None).mincore(*map(ctypes.c_void_p, arguments)) == 0
    return float(np.mean(pages[offset // mmap.PAGESIZE : (offset + size) // mmap.PAGESIZE] & 1))


class Hdf5Ids:
    """Finds the identifiers that the plugin's HDF5 has handed out since this was made."""

    _ALL_FILES = _ALL_OBJECTS = 0x1F

    def __init__(self) -> None:
        # h5py may have loaded another build of HDF5; a library's handle leads to the one it links.
        maps = Path("/proc/self/maps").read_text().split()
        self._hdf5 = ctypes.CDLL(next(path for path in maps if "libvtkSimHDFCore" in path))
        self._first = self._newest()
        self._objects = self._open_objects()

    def still_open(self) -> int:
        # Identifiers of one kind count upwards, so the candidates lie between two fresh ones.
        return (self._open_objects() - self._objects) + sum(
            self._hdf5.H5Iis_valid(ctypes.c_int64(candidate)) > 0
            for first, last in zip(self._first, self._newest())
            for candidate in range(first, last)
        )

    def _open_objects(self) -> int:
        return int(self._hdf5.H5Fget_obj_count(ctypes.c_int64(self._ALL_FILES), self._ALL_OBJECTS))

    def _newest(self) -> list[int]:
        """A closed dataspace and a closed property list: the kinds that belong to no file."""
        hdf5 = self._hdf5
        hdf5.H5open()
        hdf5.H5Screate.restype = hdf5.H5Pcreate.restype = ctypes.c_int64
        space = hdf5.H5Screate(0)
        properties = hdf5.H5Pcreate(ctypes.c_int64.in_dll(hdf5, "H5P_CLS_FILE_ACCESS_ID_g"))
        hdf5.H5Sclose(ctypes.c_int64(space))
        hdf5.H5Pclose(ctypes.c_int64(properties))
        return [space, properties]


def proc_number(file: str, name: str) -> int:
    """A figure about this process, from its line in a file of /proc/self."""
    lines = Path("/proc/self", file).read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{name}:"))
