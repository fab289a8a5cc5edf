"""A series of any format that SimHDF reads, without a pipeline to set up."""

import os
from collections.abc import Iterable, Iterator
from typing import Any

from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline

from simhdf.vtkSimHDFReaders import vtkSimHDFFormats

Name = str | os.PathLike[str]
# The proxies' lists, and their names in the VTK classes.
_ARRAY_LISTS = {
    "Groups": "Group",
    "PointArrays": "PointDataArray",
    "CellArrays": "CellDataArray",
    "FieldArrays": "FieldDataArray",
}
_LISTS = {**_ARRAY_LISTS, "Meshes": "Mesh", "Planes": "Plane"}


class ReadError(RuntimeError):
    """The reader's own message, which names the file, the object and the cause."""


class Series:
    """What `open` gives. `reader` is the VTK reader behind it, for use in a pipeline."""

    def __init__(self, reader: Any) -> None:
        self.reader = reader
        # With an observer, VTK does not also print what is raised here.
        reader.AddObserver("ErrorEvent", lambda *_: None)
        self._update_information()

    @property
    def times(self) -> list[float]:
        self._update_information()
        information = self.reader.GetOutputInformation(0)
        return list(information.Get(vtkStreamingDemandDrivenPipeline.TIME_STEPS()))

    @property
    def arrays(self) -> list[str]:
        """All that `read` can give, derived ones included."""
        self._update_information()
        return list(dict.fromkeys(name for _, name in self._on_offer()))

    def read(self, time: float | None = None, arrays: Iterable[str] | None = None) -> Any:
        """The step at this time, or the first, as a VTK dataset. It has the stored arrays, or else
        those named. Steps share what is unchanged, so copy an array before changing its values."""
        before = {(each, name): each.ArrayIsEnabled(name) for each, name in self._on_offer()}
        wanted = None if arrays is None else {arrays} if isinstance(arrays, str) else set(arrays)
        if unknown := sorted((wanted or set()) - {name for _, name in before}):
            raise ReadError(f"there is no array {unknown[0]!r}; the files have {self.arrays}")
        try:
            for each, name in before if wanted is not None else ():
                each.SetArraySetting(name, name in (wanted or ()))
            self.reader.UpdateTimeStep(self.times[0] if time is None else time)
            self._check()
            output = self.reader.GetOutputDataObject(0)
            step = output.NewInstance()
            step.ShallowCopy(output)
            return step
        finally:
            for (each, name), was_on in before.items():
                each.SetArraySetting(name, was_on)

    def reload(self) -> None:
        """Looks for new files and steps."""
        self.reader.Reload()
        self._update_information()

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, position: int) -> Any:
        return self.read(self.times[position])

    def __iter__(self) -> Iterator[Any]:
        return map(self.read, self.times)

    def _on_offer(self) -> Iterator[tuple[Any, str]]:
        for kind in _ARRAY_LISTS.values():
            if get := getattr(self.reader, f"Get{kind}Selection", None):
                yield from (
                    (get(), get().GetArrayName(i)) for i in range(get().GetNumberOfArrays())
                )

    def _update_information(self) -> None:
        self.reader.UpdateInformation()
        if not self.reader.GetOutputInformation(0).Has(
            vtkStreamingDemandDrivenPipeline.TIME_STEPS()
        ):
            self.reader.Update()
            self._check()

    def _check(self) -> None:
        if error := self.reader.GetLastError():
            raise ReadError(error)


def open(name: Name | Iterable[Name], **properties: Any) -> Series:
    """Opens a file, a folder, a pattern or a list of them, with the reader that its content needs.

    The keywords are that reader's properties, as in Stride=(2, 2, 2) or GridType="Simplest".
    """
    names = [os.fspath(each) for each in ([name] if isinstance(name, str | os.PathLike) else name)]
    if not names:
        raise ReadError("no file name is given")
    reader = vtkSimHDFFormats.NewReader(names[0])
    reader.SetController(None)
    for more in names[1:]:
        reader.AddFileName(more)
    lists = {key: properties.pop(key) for key in _LISTS if key in properties}
    for key, value in properties.items():
        _set(reader, key, os.fspath(value) if isinstance(value, os.PathLike) else value)
    series = Series(reader)
    for key, chosen in lists.items():
        _select(reader, key, [chosen] if isinstance(chosen, str) else chosen)
    return series


def _select(reader: Any, key: str, names: Iterable[str]) -> None:
    if not hasattr(reader, f"Get{_LISTS[key]}Selection"):
        raise TypeError(f"{reader.GetClassName()} has no property {key}")
    selection = getattr(reader, f"Get{_LISTS[key]}Selection")()
    selection.DisableAllArrays()
    for name in names:
        selection.EnableArray(name)


def _set(reader: Any, key: str, value: Any) -> None:
    if not hasattr(reader, f"Set{key}"):
        raise TypeError(f"{reader.GetClassName()} has no property {key}")
    if isinstance(value, str) and isinstance(getattr(reader, f"Get{key}")(), int):
        # GridType="Simplest" stands for the constant GRID_SIMPLEST.
        choices = {
            rest.replace("_", "").lower(): getattr(reader, f"{first}_{rest}")
            for first, _, rest in (constant.partition("_") for constant in dir(reader))
            if first.isupper() and first in key.upper() and rest.isupper()
            if isinstance(getattr(reader, f"{first}_{rest}"), int)
        }
        if (word := value.replace(" ", "").lower()) not in choices:
            raise ValueError(f"{key} is one of {sorted(choices)}, not {value!r}")
        value = choices[word]
    getattr(reader, f"Set{key}")(value)
