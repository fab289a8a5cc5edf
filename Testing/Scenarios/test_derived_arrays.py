"""Joined vectors and the invariants of tensors, in the mesh reader and the partition reader."""

import numpy as np
import pytest
from paraview import simple

from Fixtures import h5c
from Support import resources
from Support.checks import assert_values
from Support.pipeline import output, pieces


@pytest.fixture(params=["mesh", "partition"])
def open_cloud(request, tmp_path):
    """Gives a reader of particles with these arrays, and the name of its list of arrays."""

    def open_reader(arrays, **properties):
        nodes = np.zeros((len(next(iter(arrays.values()))), 3))
        path = tmp_path / "cloud.h5"
        if request.param == "mesh":
            h5c.write_snapshot(path, {"dust": h5c.Mesh(nodes, point_data=arrays)})
            return simple.H5cMeshReader(FileName=str(path), **properties), "PointArrays"
        h5c.write_partitions(path, {"coords": nodes, **arrays})
        return simple.H5cPartitionReader(FileName=str(path), **properties), "Groups"

    return open_reader


def gathered(reader):
    parts = [part.point_data for part in pieces(reader)]
    names = [name for name in parts[0] if not name.startswith("Global")]
    return {name: np.concatenate([part[name] for part in parts]) for name in names}


def random_tensors(count):
    """Some of every kind: general, with two or three equal values, plane, zero, huge and tiny."""
    random = np.random.default_rng(0)
    values = random.normal(size=(count, 3))
    values[0::7, 1] = values[0::7, 0]
    values[1::7, 1] = values[1::7, 0] * (1 + 10.0 ** -random.integers(2, 14, len(values[1::7])))
    values[2::7] = values[2::7, :1]
    values[3::7, :2] = 0
    values[4::7] = values[4::7] * 10.0 ** random.integers(-15, 15, (len(values[4::7]), 1))
    turns = np.linalg.qr(random.normal(size=(count, 3, 3)))[0]
    turns[5::7], values[5] = np.eye(3), 0
    return turns * values[:, None, :] @ turns.transpose(0, 2, 1)


@pytest.mark.ranks(1, 3)
@pytest.mark.parametrize(("dtype", "expand"), [("f8", 0), ("f4", 1)])
def test_von_mises_and_principal_stresses(open_cloud, dtype, expand):
    full = random_tensors(700).astype(dtype)
    in_abaqus_order = full[:, [0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]]
    reader, listing = open_cloud(
        {"s": in_abaqus_order}, Tensor6Order="Abaqus", ExpandTensor6=expand
    )
    assert set(gathered(reader)) == {"s"}
    setattr(reader, listing, ["s_von_mises", "s_principal"])
    derived = gathered(reader)
    assert {name: values.dtype for name, values in derived.items()} == dict.fromkeys(
        ["s_von_mises", "s_principal"], np.dtype(dtype)
    )
    principal = np.linalg.eigvalsh(full.astype(float), UPLO="U")[:, ::-1]
    von_mises = np.sqrt(((principal - np.roll(principal, 1, axis=1)) ** 2).sum(axis=1) / 2)
    tolerance = 100 * np.finfo(dtype).eps * np.abs(principal).max(axis=1)
    assert (np.abs(derived["s_principal"] - principal).max(axis=1) <= tolerance).all()
    assert (np.abs(derived["s_von_mises"] - von_mises) <= tolerance).all()


def test_vectors_are_joined_from_their_siblings(open_cloud):
    names = ["u", "v", "w", "Bx", "By", "Bz", "vel_x", "vel_y", "ex", "ey", "e", "flux", "gx", "gy"]
    arrays = {name: np.arange(5, dtype="f4") + 10 * i for i, name in enumerate(names)}
    arrays |= {"w": np.arange(5), "d": np.arange(10.0).reshape(5, 2), "gz": np.full(5, b"text")}
    reader, listing = open_cloud(arrays)
    derived = set(getattr(reader, listing).Available) - {*arrays, "coords"}
    assert derived == {"velocity", "B", "vel", "d_vector"}
    setattr(reader, listing, [*derived, "u"])
    found, zeros = gathered(reader), np.zeros(5, "f4")
    assert set(found) == {*derived, "u"}
    assert_values(found["velocity"], np.column_stack([arrays[name] for name in "uvw"]))
    assert_values(found["B"], np.column_stack([arrays[name] for name in ("Bx", "By", "Bz")]))
    assert_values(found["vel"], np.column_stack([arrays["vel_x"], arrays["vel_y"], zeros]))
    assert_values(found["d_vector"], np.column_stack([arrays["d"], zeros]))


def test_a_derived_array_reads_its_inputs_once_and_nothing_else(open_cloud):
    arrays = {"s": np.random.default_rng(0).random((50_000, 6)), "other": np.ones((50_000, 9))}
    reader, listing = open_cloud(arrays)
    setattr(reader, listing, [])
    output(reader)
    setattr(reader, listing, ["s_von_mises", "s_principal"])
    before = resources.bytes_read()
    reader.UpdatePipeline()
    assert 1 <= (resources.bytes_read() - before) / arrays["s"].nbytes < 1.1
    together = gathered(reader)
    for name, values in together.items():
        setattr(reader, listing, [name])
        simple.ReloadFiles(reader)
        assert_values(gathered(reader)[name], values)
