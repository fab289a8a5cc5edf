"""Opens the input with the right reader, and narrows it to what the user asked for."""

from argparse import Namespace
from typing import Any

from paraview import servermanager, simple

from convert import ConvertError

# In order of preference: a snapshot may hold partition groups beside its meshes.
READERS = {
    "mesh": "H5cMeshReader",
    "pencil": "PencilCodeReader",
    "vtkhdf": "VTKHDFStructuredGridReader",
    "partition": "H5cPartitionReader",
}

# Each property that lists arrays, with the prefix that singles it out in --arrays.
ARRAY_LISTS = {"PointArrays": "point", "CellArrays": "cell", "FieldArrays": "field", "Groups": ""}


def open_reader(files: list[str], options: Namespace) -> Any:
    name = READERS[options.reader] if options.reader else _reader_for(files)
    if name == READERS["vtkhdf"] and len(files) > 1:
        raise ConvertError("give one .vtkhdf file at a time, and join them with --append")
    reader = getattr(simple, name)(FileName=files if len(files) > 1 else files[0])
    for setting, value in options.settings:
        _set(reader, setting, value)
    reader.UpdatePipelineInformation()
    check(reader)
    return reader


def check(proxy: Any) -> None:
    """Raises a reader's or a writer's last error, which ParaView itself passes over."""
    error = proxy.SMProxy.GetProperty("LastError")
    proxy.SMProxy.UpdatePropertyInformation(error)
    if error.GetElement(0):
        raise ConvertError(error.GetElement(0))


def times(reader: Any) -> list[float]:
    return list(reader.GetProperty("TimestepValues"))


def on_offer(reader: Any, listing: str) -> list[str]:
    """What a property such as PointArrays can select; nothing if this reader lacks it."""
    return list(reader.GetProperty(listing).Available) if listing in _properties(reader) else []


def select_mesh(reader: Any, name: str | None) -> None:
    meshes = on_offer(reader, "Meshes")
    if name is not None and name not in meshes:
        raise ConvertError(f"there is no mesh {name!r}; the input has {listed(meshes)}")
    if not meshes:
        return
    with_cells = [mesh for mesh in meshes if not is_point_cloud(reader, mesh)]
    chosen = with_cells if name is None else [name]
    if len(chosen) > 1:
        raise ConvertError(f"several meshes have cells: choose from {listed(chosen)} with --mesh")
    if not chosen or chosen[0] not in with_cells:
        raise ConvertError(f"a point cloud has no cells to resample: {listed(chosen or meshes)}")
    reader.Meshes = chosen


def is_point_cloud(reader: Any, mesh: str) -> bool:
    return reader.GetClientSideObject().IsPointCloud(mesh)


def select_arrays(reader: Any, names: list[str] | None) -> None:
    offers = {listing: on_offer(reader, listing) for listing in ARRAY_LISTS}
    if names is None:
        # By default the reader passes over the groups that do not fit, which would lose them.
        if offers["Groups"]:
            reader.Groups = offers["Groups"]
        return
    unknown = set(names)
    for listing, offer in offers.items():
        spellings = {array: {array, f"{ARRAY_LISTS[listing]}:{array}"} for array in offer}
        if offer:
            setattr(reader, listing, [array for array in offer if spellings[array] & set(names)])
        unknown.difference_update(*spellings.values())
    if unknown:
        known = sorted({array for offer in offers.values() for array in offer})
        raise ConvertError(f"no array {listed(sorted(unknown))}; the input has {listed(known)}")


def listed(names: list[str]) -> str:
    return ", ".join(map(repr, names)) or "none"


def _reader_for(files: list[str]) -> str:
    manager = servermanager.ProxyManager()
    candidates = {name: manager.NewProxy("sources", name) for name in READERS.values()}
    for file in files:
        for name, proxy in candidates.items():
            if servermanager.vtkSMReaderFactory.CanReadFile(file, proxy):
                return name
    # A reader that is forced on a file says what is wrong with it.
    return READERS["vtkhdf" if files[0].endswith(".vtkhdf") else "mesh"]


def _properties(reader: Any) -> list[str]:
    return [
        name
        for name in reader.ListProperties()
        if name != "FileName" and not reader.SMProxy.GetProperty(name).GetInformationOnly()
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
