"""The wrapped modules in VTK 9.7's own Python, which has no pytest: a sample out and back in."""

import sys
import tempfile
import unittest
from pathlib import Path

from numpy.testing import assert_equal
from simhdf.vtkSimHDFReaders import vtkH5cPartitionReader
from simhdf.vtkSimHDFWriters import vtkVTKHDFStructuredGridWriter

import simhdf
from Support.commands import DATA
from Support.datasets import copy_dataset
from Support.judge import Judge


class PlainVtk(unittest.TestCase):
    def test_open_reads_a_run_in_three_lines(self):
        run = simhdf.open(DATA / "duct", Stride=(2, 2, 2))
        grid = run.read(run.times[-1], arrays=["strain_rate_von_mises"])
        self.assertEqual(copy_dataset(grid).cell_data["strain_rate_von_mises"].shape, (14 * 4 * 3,))

    def test_stock_vtk_reads_what_the_modules_convert(self):
        reader = vtkH5cPartitionReader()
        for path in DATA.glob("duct/*.h5"):
            reader.AddFileName(str(path))
        writer = vtkVTKHDFStructuredGridWriter()
        writer.SetInputConnection(reader.GetOutputPort())
        writer.SetCompressionLevel(1)
        with tempfile.TemporaryDirectory() as folder, Judge(Path(sys.executable)) as judge:
            writer.SetFileName(f"{folder}/duct.vtkhdf")
            self.assertEqual(writer.Write(), 1, writer.GetLastError())
            steps = judge.read(writer.GetFileName())

        self.assertEqual([step.time for step in steps], [0, 0.25, 0.5, 0.75])
        for step in steps:
            reader.UpdateTimeStep(step.time)
            source = copy_dataset(reader.GetOutputDataObject(0))
            self.assertEqual(source.dimensions, (30, 9, 7))
            assert_equal(step.points, source.points)
            assert_equal(step.point_data | step.cell_data, source.point_data | source.cell_data)
