"""Opens the input with the right reader, and gives it the user's settings."""

import importlib
from argparse import Namespace
from typing import Any

from paraview import servermanager, simple

from convert import ConvertError, listed

READERS = {
    "mesh": "H5cMeshReader",
    "partition": "H5cPartitionReader",
    "pencil": "PencilCodeReader",
    "vtkhdf": "VTKHDFGenericReader",
}


def classes() -> Any:
    """The readers as VTK classes. They can be imported once the plugin is loaded."""
    return importlib.import_module("simhdf.vtkSimHDFReaders")


def open_reader(options: Namespace, grid_type: str) -> Any:
    """The files come last, so that the arrays that are on by default follow the settings."""
    reader = getattr(simple, READERS.get(options.reader) or _reader_for(options.inputs))()
    if "GridType" in _properties(reader):
        reader.GridType = grid_type
    for name, part in {"VOI": options.voi, "Stride": options.stride}.items():
        if part and name in _properties(reader):
            setattr(reader, name, part)
    for name, value in options.settings:
        _set(reader, name, value)
    reader.KeepStepNumbers = options.first is not None
    reader.FileName = options.inputs
    reader.UpdatePipelineInformation()
    check(reader)
    files = list(reader.GetProperty("FilesRead"))
    if len(set(files)) < len(files):
        reader.FileName = list(dict.fromkeys(files))
        reader.UpdatePipelineInformation()
    if (options.voi or options.stride) and not reader.GetClientSideObject().GetHasGrid():
        raise ConvertError("--voi and --stride are for grids, and the input has none")
    return reader


def require_all_readable(reader: Any) -> None:
    if causes := strings(reader.GetClientSideObject().GetUnreadableCauses()):
        more = f" (and {len(causes) - 1} more)" if len(causes) > 1 else ""
        raise ConvertError(f"{causes[0]}{more}; --skip-unreadable converts the other files")


def last_error(proxy: Any) -> str:
    error = proxy.SMProxy.GetProperty("LastError")
    proxy.SMProxy.UpdatePropertyInformation(error)
    return error.GetElement(0) or ""


def check(proxy: Any) -> None:
    """Raises a reader's or a writer's last error, which ParaView itself passes over."""
    if error := last_error(proxy):
        raise ConvertError(error)


def times(reader: Any) -> list[float]:
    return list(reader.GetProperty("TimestepValues"))


def on_offer(reader: Any, listing: str) -> dict[str, bool]:
    """What a property such as PointArrays can select, and whether each is on."""
    if listing not in _properties(reader):
        return {}
    pairs = list(reader.GetProperty(f"{listing}Info"))
    return {name: state == "1" for name, state in zip(pairs[::2], pairs[1::2])}


def strings(array: Any) -> list[str]:
    return [array.GetValue(i) for i in range(array.GetNumberOfValues())]


def _reader_for(names: list[str]) -> str:
    """The first that recognizes an input; or else the likeliest, which then says what is wrong."""
    first = None
    for name in names:
        reader = classes().vtkSimHDFFormats.NewReader(name)
        if reader.CanReadFile(name):
            return reader.GetClassName().removeprefix("vtk")
        first = first or reader.GetClassName().removeprefix("vtk")
    return str(first)


def _properties(reader: Any) -> list[str]:
    return [
        name
        for name in reader.ListProperties()
        if name != "FileName" and not reader.GetProperty(name).SMProperty.GetInformationOnly()
    ]


def _set(reader: Any, name: str, text: str) -> None:
    if name not in _properties(reader):
        raise ConvertError(f"--set {name}: this reader has {listed(_properties(reader))}")
    target = reader.GetProperty(name)
    value: Any = text
    try:
        if isinstance(target, servermanager.EnumerationProperty):
            if text not in target.Available:
                raise ValueError(f"choose from {listed(target.Available)}")
        elif not target.SMProperty.IsA("vtkSMStringVectorProperty"):
            number = int if target.SMProperty.IsA("vtkSMIntVectorProperty") else float
            value = [number(part) for part in text.split(",")]
            if len(value) != len(target):
                raise ValueError(f"it takes {len(target)} numbers, with commas between")
        setattr(reader, name, value)
    except ValueError as error:
        raise ConvertError(f"--set {name}={text}: {error}") from None
