"""Changes one thing, chosen by a seed, in a sound HDF5 file."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import h5py
import numpy as np

Random = np.random.Generator
WILD_INTEGERS = [-1, 0, 1, 2, 7, 2**31 - 1, 2**31, 2**40, 2**62, -(2**63)]


@dataclass
class Damage:
    kind: str
    target: str


def damage(path: Path, random: Random) -> Damage:
    if random.random() < 0.03:
        os.truncate(path, int(random.integers(path.stat().st_size)))
        return Damage("truncate", "/")
    with h5py.File(path, "r+") as file:
        objects = [file["/"]]
        file.visititems(lambda _, item: objects.append(item))
        targets = [(item, name) for item in objects for name in [None, *item.attrs]][1:]
        item, attribute = targets[random.integers(len(targets))]
        if attribute is None:
            name, changes = (
                item.name,
                OBJECT_CHANGES + VALUE_CHANGES * isinstance(item, h5py.Dataset),
            )
        else:
            name, changes = f"{item.name}@{attribute}", [remove, *VALUE_CHANGES]
        change = changes[random.integers(len(changes))]
        if change in VALUE_CHANGES:
            owner, key = (file, item.name) if attribute is None else (item.attrs, attribute)
            values = np.array(item[()] if attribute is None else owner[key])
            del owner[key]
            owner[key] = change(values.astype("S") if values.dtype.kind in "OU" else values, random)
        elif attribute is None:
            shape = getattr(item, "shape", (3,))
            del file[name]
            change(file, name, shape, random)
        else:
            del item.attrs[attribute]
        return Damage(change.__name__, name)


# What may stand in place of an object.


def remove(*_: object) -> None:
    pass


def empty_group(file: Any, name: str, *_: object) -> None:
    file.create_group(name)


def single_number(file: Any, name: str, *_: object) -> None:
    file[name] = 1


def named_type(file: Any, name: str, *_: object) -> None:
    file[name] = np.dtype("f8")


def dangling_link(file: Any, name: str, _: object, random: Random) -> None:
    nowhere = [h5py.SoftLink("/nowhere"), h5py.ExternalLink("nowhere.h5", "/")]
    file[name] = nowhere[random.integers(2)]


def link_cycle(file: Any, name: str, _: object, random: Random) -> None:
    file[name] = h5py.SoftLink(name) if random.random() < 0.5 else file[os.path.dirname(name)]


def missing_filter(file: Any, name: str, shape: tuple[int, ...], _: object) -> None:
    shape = shape or (1,)
    dataset = file.create_dataset(
        name, shape, "i4", chunks=shape, compression=511, allow_unknown_filter=True
    )
    dataset.id.write_direct_chunk((0,) * len(shape), b"undecodable")


def huge_shape(file: Any, name: str, shape: tuple[int, ...], random: Random) -> None:
    sizes = list(shape or (1,))
    sizes[random.integers(len(sizes))] = 2 ** int(random.choice([40, 47, 55]))
    file.create_dataset(name, sizes, "i4", chunks=(1,) * len(sizes))


def null_space(file: Any, name: str, *_: object) -> None:
    file[name] = h5py.Empty("f8")


# What may become of the values of a dataset or an attribute.


def other_type(values: np.ndarray, random: Random) -> np.ndarray:
    if values.dtype.kind == "S":
        return np.ones(values.shape)
    return np.zeros(values.shape, [("a", "i4"), ("b", "f8")] if random.random() < 0.5 else "S4")


def other_rank(values: np.ndarray, random: Random) -> np.ndarray:
    if values.ndim > 1 and random.random() < 0.5:
        return values.ravel()
    return np.stack([values, values], axis=random.integers(values.ndim + 1))


def other_shape(values: np.ndarray, random: Random) -> np.ndarray:
    sizes = list(values.shape or (1,))
    axis = random.integers(len(sizes))
    sizes[axis] = random.choice([0, sizes[axis] - 1, sizes[axis] + 1])
    return np.resize(values, sizes)


def wild_value(values: np.ndarray, random: Random) -> np.ndarray:
    if values.dtype.kind == "S":
        return np.full(values.shape, random.choice([b"", b"\xff\xfe", b"x" * 999]))
    is_float = values.dtype.kind == "f"
    values = values.astype("f8" if is_float else "i8")
    wild = random.choice([np.nan, np.inf] if is_float else WILD_INTEGERS)
    values.flat[random.integers(values.size)] = wild
    return values


def other_width(values: np.ndarray, _: Random) -> np.ndarray:
    """The one change that is no damage: the same values, stored in another way."""
    wider = {"S": "S40", "f": ">f8", "i": ">i8", "u": ">u8"}
    return values.astype(wider[values.dtype.kind])


Change = Callable[..., Any]
OBJECT_CHANGES: list[Change] = [remove, empty_group, single_number, named_type, dangling_link]
OBJECT_CHANGES += [link_cycle, missing_filter, huge_shape, null_space]
VALUE_CHANGES: list[Change] = [other_type, other_rank, other_shape, wild_value, other_width]
