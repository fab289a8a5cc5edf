"""Misuse of fVTKHDF's interface stops every rank, with one line on the call and the cause."""

import pytest

from Fixtures.fortran import COMM, pattern, program
from Support.installed import RANK_COUNTS, run_on


def create(name, mode="FIXED_MESH", more=""):
    return f"call {name}%create(trim(path), {COMM}stat, errmsg, VTKHDF_{mode}{more})"


def mesh_with(points="real(vector_rows(0, 0, 3))", ids="cnode()", ends="xcnode()", types="types()"):
    return f"call unstructured%write_mesh({points}, {ids}, {ends}, {types})"


def write_p(values="real(scalars(0, 0))", box="owned(0)", handle="point_var(0)"):
    return f"call structured%write_point_data({handle}, {values}, halo_origin(0), {box})"


def geometry(kind="real32"):
    points = f"real(vectors(0, 0, 3), {kind})"
    return f"call structured%write_mesh_geometry({points}, halo_origin(0), owned(0))"


BOUNDS = "call structured%write_mesh(grid)"
REGISTER = "point_var(0) = structured%register_temporal_point_data('p', 0.0)"
START, FINISH = "call structured%start_time_step(0.0)", "call structured%finalize_time_step()"
GRID = [create("structured"), BOUNDS, geometry(), REGISTER]
# Each of these has finished one step, and begun another.
IN_GRID = [*GRID, START, write_p(), "call structured%start_time_step(1.0)"]
MOVING_GRID = [create("structured", "MOVING_MESH"), *IN_GRID[1:]]
WRITE_ROWS = "call unstructured%write_point_data(point_var(0), sum(vector_rows(0, 0, 1), 1))"


def in_mesh(mode="FIXED_MESH"):
    register = "point_var(0) = unstructured%register_temporal_point_data('p', 0)"
    start = [f"call unstructured%start_time_step({time}.0)" for time in (0, 1)]
    return [create("unstructured", mode), mesh_with(), register, start[0], WRITE_ROWS, start[1]]


MESH, LAST_RANK = create("unstructured"), "rank == min(ranks, 2) - 1"
FIELD = "field_var(0) = structured%register_temporal_field_data('f', 0)"
# The statements, and the start and the end of the message.
FAULTS = {
    "mode": ([create("image", "MOVING_MESH")], "create", "does not support the mode 2"),
    "chunk size": ([create("image", more=", 0_int64")], "create", "must be positive"),
    "not open": ([BOUNDS], "write_mesh", "the file is not open"),
    "static with steps": (
        [create("structured", "STATIC"), START],
        "start_time_step",
        "has no time steps",
    ),
    "static registers": (
        [create("structured", "STATIC"), BOUNDS, REGISTER],
        "register_temporal_point_data",
        "no temporal arrays",
    ),
    "early registration": (
        [GRID[0], REGISTER],
        "register_temporal_point_data",
        "before the registration",
    ),
    "late registration": (
        [*IN_GRID, REGISTER],
        "register_temporal_point_data",
        "before the first time step",
    ),
    "second mesh": ([*IN_GRID, BOUNDS], "write_mesh", "write_mesh comes once"),
    "coordinates first": ([GRID[0], geometry()], "write_mesh_geometry", "before the coordinates"),
    "data first": (
        [GRID[0], BOUNDS, REGISTER, START, write_p()],
        "write_point_data",
        "before the whole mesh is written",
    ),
    "no mesh": ([GRID[0], START, FINISH], "finalize_time_step", "before the whole mesh is written"),
    "fixed coordinates": ([*IN_GRID, geometry()], "write_mesh_geometry", "the end of a time step"),
    "late coordinates": (
        [*MOVING_GRID, write_p(), geometry()],
        "write_mesh_geometry",
        "that step's point and cell data",
    ),
    "coordinates' kind": (
        [*MOVING_GRID, geometry("real64")],
        "write_mesh_geometry",
        "one kind in the whole file",
    ),
    "unwritten": (
        [*GRID, START, FINISH],
        "finalize_time_step",
        "not written in the first time step",
    ),
    "outside a step": ([*GRID, write_p()], "write_point_data", "no time step is open"),
    "no open step": ([*GRID, FINISH], "finalize_time_step", "no time step is open"),
    "unset handle": (
        [*IN_GRID, write_p(handle="point_var(1)")],
        "write_point_data",
        "the handle is not set",
    ),
    "another file's handle": (
        [*IN_GRID, FINISH, create("unstructured").replace("(path)", "(path) // '2'"), WRITE_ROWS],
        "write_point_data",
        "belongs to another file",
    ),
    "kind": ([*IN_GRID, write_p("scalars(0, 0)")], "write_point_data", "must stay the same"),
    "rank": (
        [*IN_GRID, write_p("real(vectors(0, 0, 1))")],
        "write_point_data",
        "must stay the same",
    ),
    "logical": ([*IN_GRID, write_p("scalars(0, 0) > 0")], "write_point_data", "int64 or int8"),
    "outside the array": (
        [*IN_GRID, write_p("reshape([1.0], [1, 1, 1])")],
        "write_point_data",
        "not within its buffer",
    ),
    "outside the grid": (
        [*IN_GRID, write_p(box="owned(0) + 1")],
        "write_point_data",
        "not within the grid",
    ),
    "overlap": (
        [*IN_GRID, write_p(), write_p(box="half(0, 1)")],
        "write_point_data",
        "is given twice in",
    ),
    "as_vector": (
        [*IN_GRID, "call structured%write_field_data('f', 1, .true.)"],
        "write_field_data",
        "has rank 0, not 1",
    ),
    "field twice": (
        [*GRID, FIELD, START, *["call structured%write_field_data(field_var(0), 1)"] * 2],
        "write_field_data",
        "given twice in one step",
    ),
    "components": (
        [MESH, mesh_with("real(vector_rows(0, 0, 2))")],
        "write_mesh",
        "first extent 2, not 3",
    ),
    "length": (
        [*in_mesh(), f"if ({LAST_RANK}) line_length = 5", WRITE_ROWS],
        "write_point_data",
        "this rank has 4 points",
    ),
    "length of xcnode": (
        [MESH, mesh_with(ends="[xcnode(), 9]")],
        "write_mesh",
        "one more than that many",
    ),
    "point number": (
        [MESH, mesh_with(ids=f"cnode() + merge(1, 0, {LAST_RANK})")],
        "write_mesh",
        "number 5, which is out of range",
    ),
    "no cells": (
        [MESH, mesh_with(ids="[integer::]", ends="[1]", types="[integer(int8)::]")],
        "write_mesh",
        "has points but no cells",
    ),
    "empty mesh": ([MESH, "rank = 2", mesh_with()], "write_mesh", "empty on all ranks"),
    "rows twice": (
        [*in_mesh(), WRITE_ROWS, WRITE_ROWS],
        "write_point_data",
        "given twice in one step",
    ),
    "fixed cells": (
        [*in_mesh("MOVING_MESH"), mesh_with()],
        "write_mesh",
        "VTKHDF_DYNAMIC_MESH can replace them",
    ),
    "point count": (
        [
            *in_mesh("MOVING_MESH"),
            "line_length = 5",
            "call unstructured%write_mesh_geometry(real(vector_rows(0, 0, 3)))",
        ],
        "write_mesh_geometry",
        "can change their count",
    ),
    "stale array": (
        [*in_mesh("DYNAMIC_MESH"), "line_length = 5", mesh_with(), "call unstructured%close()"],
        "close",
        "must be given again",
    ),
    "static in dynamic": (
        [*in_mesh("DYNAMIC_MESH"), "call unstructured%write_cell_data('c', [1])"],
        "write_cell_data",
        "no static point or cell data",
    ),
    "failed write": (
        [*IN_GRID, "if (rank == 0) call rename(trim(path), trim(path) // '2')", write_p(), FINISH],
        "finalize_time_step",
        "in the middle of a step",
    ),
    "ranks disagree": (
        [*in_mesh(), "call unstructured%write_cell_data(achar(97 + rank), [(i, i = 1, rows(1))])"],
        "write_cell_data",
        '"b" as 1 x int32)',
    ),
}
ON_THREE_RANKS = ["not open", "unset handle", "length", "point number", "overlap", "ranks disagree"]
CASES = [(name, 1) for name in FAULTS if name != "ranks disagree"]
CASES += [(name, ranks) for name in ON_THREE_RANKS for ranks in RANK_COUNTS[1:]]


@pytest.fixture(scope="module")
def solver(installed, tmp_path_factory):
    cases = [line for name, (lines, *_) in FAULTS.items() for line in (f'case ("{name}")', *lines)]
    report = [create("image"), "print '(i0, 1x, a)', stat, errmsg"]
    source = program(["select case (choice)", *cases, "case default", *report, "end select"], "mpi")
    return installed.compile_fortran(source, tmp_path_factory.mktemp("fortran") / "misuse")


@pytest.mark.parametrize(("name", "ranks"), CASES)
def test_misuse(solver, judge, tmp_path, name, ranks):
    statements, call, cause = FAULTS[name]
    path = tmp_path / "out.vtkhdf"
    stderr = run_on(ranks, solver, path, name, status=1).stderr
    assert "SimHDF" in stderr
    (line,) = [line for line in stderr.splitlines() if "SimHDF" in line]
    assert line.startswith(f"SimHDF error: {call}: {path if len(statements) > 1 else ''}")
    assert cause in line
    if statements[: len(IN_GRID)] == IN_GRID and path.exists():
        assert judge.read(path)[0].point_data["p"].tolist() == pattern(140, 0, 1).ravel().tolist()
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize("ranks", RANK_COUNTS)
def test_a_file_that_cannot_be_created_is_reported_to_all_ranks(solver, tmp_path, ranks):
    path = tmp_path / "missing/out.vtkhdf"
    lines = run_on(ranks, solver, path).stdout.splitlines()
    assert (
        lines
        == [f"1 {path}: cannot be written in the folder {path.parent} (No such file or directory)"]
        * ranks
    )
