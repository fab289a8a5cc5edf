"""--mesh and --arrays: narrows the reader to what the user asked for, and loses nothing else."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from convert import ConvertError, listed, reading, warn
from convert.messages import Messages

# The places that an array can be read into, with the prefix that singles each out in --arrays, and
# the property that lists its arrays. The partition reader lists all its arrays in Groups.
PLACES = {
    "points": ("point", "PointArrays"),
    "cells": ("cell", "CellArrays"),
    "field": ("field", "FieldArrays"),
    "damaged": ("", ""),
}


@dataclass(frozen=True)
class Array:
    """As the reader describes it."""

    name: str
    place: str
    block: str
    shape: str
    type: str

    @property
    def path(self) -> str:
        is_whole = not self.block or f"/{self.block.split('/')[-1]}/" in f"/{self.name}"
        return self.name if is_whole or self.block == "root" else f"{self.block}/{self.name}"

    def spellings(self) -> set[str]:
        names = {self.name, self.path, self.name.removeprefix(f"{self.block}/")}
        prefix, _ = PLACES.get(self.place, ("", ""))
        return names | {f"{prefix}:{name}" for name in names if prefix}


def arrays_of(reader: Any) -> list[Array]:
    texts = reading.strings(reader.GetClientSideObject().GetArrayDescriptions())
    reading.check(reader)
    return [Array(*texts[i : i + 5]) for i in range(0, len(texts), 5)]


def select(reader: Any, block: str | None, names: list[str] | None, messages: Messages) -> None:
    arrays = arrays_of(reader)
    meshes = list(reading.on_offer(reader, "Meshes"))
    if block is not None:
        blocks = meshes or list(dict.fromkeys(array.block for array in arrays if array.block))
        if not meshes and not reading.on_offer(reader, "Groups"):
            raise ConvertError("--mesh is for h5c meshes and for the blocks of HDF5 arrays")
        if block not in blocks:
            raise ConvertError(f"there is no mesh {block!r}; the input has {listed(blocks)}")
        arrays = [array for array in arrays if array.block in (block, "")]
        if meshes:
            reader.Meshes = [block]
    if names is not None:
        chosen = [array for name in names for array in _matches(reader, name, arrays)]
        coordinates = [array for array in arrays if array.place == "coordinates" and block]
        _turn_on_only(reader, chosen + coordinates, by_path=block is not None)
    else:
        on = _on_by_default(reader, arrays)
        if block is not None and not meshes:
            _turn_on_only(reader, on, by_path=True)
        _add_magnetic_field(reader, messages)
    reader.UpdatePipelineInformation()
    reading.check(reader)


def is_point_cloud(reader: Any, mesh: str) -> bool:
    return reader.GetClientSideObject().IsPointCloud(mesh)


def _lists(reader: Any) -> dict[str, dict[str, bool]]:
    names = ["Groups", *(listing for _, listing in PLACES.values() if listing)]
    return {name: offer for name in names if (offer := reading.on_offer(reader, name))}


def _entry(array: Array, lists: dict[str, dict[str, bool]]) -> tuple[str, str] | None:
    """The list that has the array, and its name there. A mesh lists a/b as a."""
    _, own = PLACES.get(array.place, ("", ""))
    for listing in [own] if own in lists else lists:
        for name in (array.name, array.name.split("/")[0]):
            if name in lists[listing]:
                return listing, name
    return None


def _matches(reader: Any, wanted: str, arrays: list[Array]) -> list[Array]:
    """A pattern takes derived arrays only if it matches no stored one."""
    if exact := [array for array in arrays if wanted in array.spellings()]:
        if all(array.place == "other block" for array in exact):
            raise ConvertError(
                f"{wanted!r} is of another block than the one that Coordinates names"
            )
        return exact
    found = [
        array
        for array in arrays
        if any(
            fnmatchcase(name, each)
            for name in array.spellings()
            for each in (wanted, f"{wanted}/*")
        )
    ]
    if not found:
        known = sorted({name for offer in _lists(reader).values() for name in offer})
        raise ConvertError(f"no array {wanted!r}; the input has {listed(known)}")
    found = [array for array in found if array.type != "derived"] or found
    chosen = [array for array in found if array.place in PLACES]
    _tell_of_losses([array for array in found if array.place not in PLACES])
    return chosen


def _turn_on_only(reader: Any, arrays: list[Array], by_path: bool) -> None:
    lists = _lists(reader)
    chosen: dict[str, set[str]] = {listing: set() for listing in lists}
    for array in arrays:
        if entry := _entry(array, lists):
            listing, name = entry
            chosen[listing].add(array.path if by_path and listing == "Groups" else name)
    for listing, names in chosen.items():
        setattr(reader, listing, sorted(names))


def _on_by_default(reader: Any, arrays: list[Array]) -> list[Array]:
    lists = _lists(reader)
    on: list[Array] = []
    off: list[Array] = []
    for array in arrays:
        entry = _entry(array, lists)
        is_on = array.place not in ("nowhere", "other block") and (
            not entry or lists[entry[0]][entry[1]]
        )
        (on if is_on else off).append(array)
    _tell_of_losses(off)
    return on


def _tell_of_losses(left_out: list[Array]) -> None:
    """Raises if part of the data is among them, and warns of any other stored array."""
    if misfits := [f"{array.name} {array.shape}" for array in left_out if array.place == "nowhere"]:
        raise ConvertError(
            f"the points have no place for {listed(misfits)}: choose the other arrays with "
            "--arrays, or change the points with --set Layout=... or --set Coordinates=..."
        )
    if lost := {
        array.path if array.place == "other block" else array.name
        for array in left_out
        if array.type != "derived" and array.place not in ("faces", "coordinates")
    }:
        warn(f"leaving out {listed(sorted(lost))}; --list shows why")


def _add_magnetic_field(reader: Any, messages: Messages) -> None:
    """A Pencil run stores the vector potential, but the field is what people look at."""
    offer = reading.on_offer(reader, "PointArrays")
    if reader.GetXMLName() != "PencilCodeReader" or not offer.get("aa") or offer.get("bb", True):
        return
    stored = [name for name, is_on in offer.items() if is_on]
    reader.PointArrays = [*stored, "bb"]
    reader.UpdatePipeline(reading.times(reader)[0])
    try:
        reading.check(reader)
    except ConvertError as refusal:
        messages.errors.clear()
        reader.PointArrays = stored
        reader.UpdatePipeline(reading.times(reader)[0])
        reading.check(reader)
        warn(f"leaving out bb: {refusal}")
