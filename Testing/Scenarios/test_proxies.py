"""The conventions that make the proxies feel like ParaView's own."""

import h5py
import numpy as np
import pytest
from paraview import servermanager, simple

from Fixtures import h5c
from Support.commands import DATA

READERS = ["H5cMeshReader", "H5cPartitionReader", "PencilCodeReader"]
READERS += ["VTKHDFStructuredGridReader", "VTKHDFGenericReader"]
PROXIES = [
    *(("sources", name) for name in [*READERS, "PencilCodeSliceReader"]),
    *(("filters", name) for name in ("WriteVTKHDF", "WriteVTKHDFStructuredGrid")),
    *(("writers", name) for name in ("VTKHDFGenericWriter", "VTKHDFStructuredGridWriter")),
    *(("extract_writers", name) for name in ("VTKHDFGeneric", "VTKHDFStructuredGrid")),
]


@pytest.mark.parametrize(("group", "name"), PROXIES)
def test_every_proxy_and_property_has_help(group, name):
    proxy = servermanager.ProxyManager().GetPrototypeProxy(group, name)
    text = proxy.GetDocumentation()
    assert text.GetShortHelp() and text.GetLongHelp() and text.GetDescription().strip()

    properties = servermanager.PropertyIterator(proxy)
    for found in properties:
        if not found.GetInformationOnly() and found.GetPanelVisibility() != "never":
            assert found.GetDocumentation().GetDescription().strip(), properties.GetKey()


def readers_offered(path):
    """Ours among those that File > Open would offer for the file."""
    factory = servermanager.vtkSMProxyManager.GetProxyManager().GetReaderFactory()
    found = factory.GetReaders(str(path), servermanager.ActiveConnection.Session)
    return {found.GetString(i) for i in range(found.GetNumberOfStrings())} & set(READERS)


def test_each_file_is_claimed_by_its_own_reader_alone(tmp_path):
    simple.SaveData(str(tmp_path / "grid.vtkhdf"), proxy=simple.Wavelet(), AsStructuredGrid=1)
    simple.SaveData(str(tmp_path / "image.vtkhdf"), proxy=simple.Wavelet())
    files = [
        DATA / "plate/plate_0000.h5",
        DATA / "duct/duct_0000.h5",
        DATA / "shell/data/allprocs/VAR0.h5",
        tmp_path / "grid.vtkhdf",
        tmp_path / "image.vtkhdf",
    ]
    assert [readers_offered(path) for path in files] == [{name} for name in READERS]


def test_other_programs_files_are_not_claimed(tmp_path):
    with h5py.File(tmp_path / "other.h5", "w") as file:
        file["data/x"], file["time"], file["mesh/geometry/nodes"] = [1, 2], 0.5, [0, 1]
    with h5py.File(tmp_path / "amr.vtkhdf", "w") as file:
        file.create_group("VTKHDF").attrs.update(Type="OverlappingAMR", Version=[1, 0])
    (tmp_path / "text.h5").write_text("not HDF5")
    assert [readers_offered(path) for path in tmp_path.iterdir()] == [set()] * 3


@pytest.mark.parametrize(
    ("arrays", "is_claimed"),
    [
        ({"p": (4, 5, 7)}, True),
        ({"x": (9,), "y": (9,), "mass": (9,)}, True),
        ({"pos": (1, 3), "mass": (1,)}, True),
        ({"table": (9, 3), "log": (9,)}, False),
        ({"p": (4, 5, 7), "Step#0/x": (9,)}, False),
        ({"1/data": (4, 5), "last": (1,)}, False),
    ],
)
def test_plain_datasets_are_claimed_for_a_grid_or_coordinates(tmp_path, arrays, is_claimed):
    path = h5c.write_plain(tmp_path / "a.h5", {name: np.ones(s) for name, s in arrays.items()})
    assert ("H5cPartitionReader" in readers_offered(path)) == is_claimed
