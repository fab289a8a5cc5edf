"""Every procedure of fVTKHDF's interface, in each kind and rank, judged by stock VTK."""

import itertools
import math
from dataclasses import dataclass

import h5py
import numpy as np
import pytest

from Fixtures.fortran import COMM, HIGH, LOW, pattern, program
from Support.installed import RANK_COUNTS, run_on

MODES = ["STATIC", "FIXED_MESH", "MOVING_MESH", "DYNAMIC_MESH"]
MODE_COUNTS = {"image": 2, "rectilinear": 3, "structured": 3, "unstructured": 4}
KINDS = {"real32": "f4", "real64": "f8", "int32": "i4", "int64": "i8", "int8": "i1"}
FORMS = list(itertools.product(KINDS, [1, 3]))
# A Fortran expression, as_vector, and the tuples and components that it stands for.
FIELDS = [
    ("value(0, 0, {})", False, 1, 1),
    ("[(value(0, i, {}), i = 0, 3)]", False, 4, 1),
    ("[(value(i, 0, {}), i = 0, 2)]", True, 1, 3),
    ("reshape([(value(0, i, {0}), value(1, i, {0}), i = 0, 2)], [2, 3])", False, 3, 2),
]
FIELD_KINDS = list(KINDS)[:4]
DIRECTION = [[0, 1, 0], [-1, 0, 0], [0, 0, 1]]  # Each axis.


def cast(expression, kind):
    return f"{'real' if 'real' in kind else 'int'}({expression}, {kind})"


@dataclass
class Story:
    """Three steps, of which the second leaves everything out. A static file has only the first."""

    type: str
    mode: str
    real: str

    def __str__(self):
        return f"{self.type}-{self.mode}-{self.real}"

    @property
    def is_grid(self):
        return self.type != "unstructured"

    def call(self, text):
        return f"call {self.type}%{text}"

    def values(self, shrink, step, kind, components):
        if self.is_grid:
            both = f"scalars({shrink}, {step})", f"vectors({shrink}, {step}, 3)"
        else:
            both = f"sum(vector_rows({shrink}, {step}, 1), 1)", f"vector_rows({shrink}, {step}, 3)"
        return cast(both[components > 1], kind)

    def mesh(self, step):
        """The two kinds of real also take the two ways of giving a mesh."""
        at_once, points = self.real == "real32", self.values(0, step, self.real, 3)
        if self.type == "image":
            origin, spacing = (cast(v, self.real) for v in ([1, 2, 3], [0.5, 0.25, 2.0]))
            direction = f", {cast(f'reshape({sum(DIRECTION, [])}, [3, 3])', self.real)}" * at_once
            return [f"write_mesh(grid, {origin}, {spacing}{direction})"]
        if self.type == "unstructured":
            ids = "int32" if at_once else "int64"
            cells = f"{cast('cnode()', ids)}, {cast('xcnode()', ids)}, types()"
            if step and self.mode == "MOVING_MESH":
                return [f"write_mesh_geometry({points})"]
            halves = [f"write_mesh_topology({cells})", f"write_mesh_geometry({points})"]
            return [f"write_mesh({points}, {cells})"] if at_once else halves[:: -1 if step else 1]
        if self.type == "structured":
            calls = [f"write_mesh_geometry({points}, halo_origin(0), half(0, {s}))" for s in (1, 2)]
        else:
            axes = ", ".join(
                cast(f"[(i * i + {step}, i = 0, merge({high - low}, -1, rank == 0))]", self.real)
                for low, high in zip(LOW, HIGH)
            )
            if at_once and not step:
                return [f"write_mesh(grid, {axes})"]
            calls = [f"write_mesh_geometry({axes})"]
        return ["write_mesh(grid)"] * (step == 0) + calls

    def static_arrays(self):
        for (shrink, at), form in itertools.product(enumerate(["point", "cell"]), FORMS):
            first = f"write_{at}_data('static_{form[0]}_{form[1]}', {self.values(shrink, 9, *form)}"
            if self.is_grid:
                box = f"halo_origin({shrink}), half({shrink}, "
                yield f"{first}, {box}1), handle={at}_var(20))"
                yield f"write_{at}_data({at}_var(20), {self.values(shrink, 9, *form)}, {box}2))"
            elif self.mode != "DYNAMIC_MESH":
                yield first + ")"
        for kind, (number, (data, as_vector, *_)) in itertools.product(
            FIELD_KINDS, enumerate(FIELDS)
        ):
            values = cast(data.format(9), kind)
            yield f"write_field_data('static_{kind}_{number}', {values}, .{as_vector}.)"

    def registrations(self):
        register = f"{self.type}%register_temporal"
        for at, (number, (kind, n)) in itertools.product(["point", "cell"], enumerate(FORMS)):
            mold, role = cast([0] * n if n > 1 else 0, kind), ", 'Vectors'" * (number == 1)
            yield f"{at}_var({number}) = {register}_{at}_data('{kind}_{n}', {mold}{role})"
        for number, kind in enumerate(FIELD_KINDS):
            yield f"field_var({number}) = {register}_field_data('{kind}', {cast(0, kind)})"

    def temporal_arrays(self, step):
        for (shrink, at), (number, form) in itertools.product(
            enumerate(["point", "cell"]), enumerate(FORMS)
        ):
            box = f", halo_origin({shrink}), owned({shrink})" * self.is_grid
            yield f"write_{at}_data({at}_var({number}), {self.values(shrink, step, *form)}{box})"
        for number, kind in enumerate(FIELD_KINDS):
            data, as_vector, *_ = FIELDS[(number + step) % 4]
            values = cast(data.format(step), kind)
            yield f"write_field_data(field_var({number}), {values}, as_vector=.{as_vector}.)"

    def statements(self):
        options = ", data_chunk_bytes=100_int64, compression_level=1" * (self.real == "real32")
        yield "line_length = 4"
        yield self.call(
            f"create(trim(path) // '/{self}', {COMM}stat, errmsg, VTKHDF_{self.mode}{options})"
        )
        yield "if (stat /= 0) error stop errmsg"
        yield from map(self.call, self.mesh(0))
        calls = [*self.static_arrays(), "flush()"]
        if self.mode != "STATIC":
            yield from self.registrations()
            start = [f"start_time_step({cast(step, self.real)} / 4)" for step in range(3)]
            yield from map(
                self.call,
                [start[0], *self.temporal_arrays(0), start[1], "finalize_time_step()", *calls],
            )
            yield f"line_length = {self.line_length(2)}"
            calls = [
                start[2],
                *(self.mesh(2) if self.mode != "FIXED_MESH" else []),
                *self.temporal_arrays(2),
            ]
        yield from map(self.call, [*calls, "close()", "close()"])

    def line_length(self, step):
        return 4 + step * (self.mode == "DYNAMIC_MESH")

    def points(self, step, ranks):
        step *= self.mode != "FIXED_MESH"
        sizes = np.subtract(HIGH, LOW) + 1
        indices = np.indices(sizes[::-1]).reshape(3, -1)[::-1].T
        if self.type == "image":
            direction = DIRECTION if self.real == "real32" else np.eye(3)
            return [1, 2, 3] + ((indices + LOW) * [0.5, 0.25, 2]) @ direction
        if self.type == "rectilinear":
            return indices**2 + step
        return pattern(
            math.prod(sizes) if self.is_grid else self.line_length(step) * min(ranks, 2), step, 3
        )


STORIES = [
    Story(name, mode, real)
    for name, count in MODE_COUNTS.items()
    for mode in MODES[:count]
    for real in ("real32", "real64")
]

ODD_NAMES = [
    f"call unstructured%create(trim(path) // '/names', {COMM}stat, errmsg)",
    "call unstructured%write_field_data('before the mesh', 1.5)",
    "call unstructured%write_mesh(real(vector_rows(0, 0, 3)), cnode(), xcnode(), types())",
    "strided = vector_rows(0, 0, 3)",
    *(
        f"call unstructured%write_point_data('{name}', strided({row}, :))"
        for name, row in [("a/b.c  ", 1), ("a b c", 2), (" ", 3), ("reversed", "3:1:-1")]
    ),
    "call unstructured%close()",
]


def restarts():
    for option, times in [("", [0, 1, 2, 3]), (", restart=.true.", [2]), (", append=.true.", [5])]:
        arguments = f"{COMM}stat, errmsg, VTKHDF_FIXED_MESH{option}"
        yield f"call image%create(trim(path) // '/restart', {arguments})"
        yield "call image%write_mesh(grid, [0.0, 0.0, 0.0], [1.0, 1.0, 1.0])"
        yield "field_var(0) = image%register_temporal_field_data('steps', 0)"
        for time in times:
            yield f"call image%start_time_step({time}.0)"
            yield f"call image%write_field_data(field_var(0), {len(times)})"
        yield "call image%close()"


@pytest.fixture(scope="module")
def solver(installed, tmp_path_factory):
    stories = [line for story in STORIES for line in story.statements()]
    source = program([*stories, *ODD_NAMES, *restarts()], "mpi_f08")
    return installed.compile_fortran(source, tmp_path_factory.mktemp("fortran") / "calls")


@pytest.fixture(scope="module", params=RANK_COUNTS)
def written(request, solver, tmp_path_factory):
    folder = tmp_path_factory.mktemp("written")
    assert run_on(request.param, solver, folder).stderr == ""
    return folder, request.param


def pieces_of(step):
    return [p for block in step.blocks.values() for p in block if p.point_count] or [step]


def assert_pattern(pieces, side, name, step, kind, components, tuples=None):
    found = np.concatenate([getattr(piece, side)[name] for piece in pieces])
    expected = pattern(tuples or len(found), step, components).astype(KINDS[kind])
    np.testing.assert_array_equal(found.reshape(len(found), -1), expected, name, strict=True)


@pytest.mark.parametrize("story", STORIES, ids=str)
def test_every_procedure(written, judge, story):
    folder, ranks = written
    steps = judge.read(folder / str(story))
    assert [step.time for step in steps] == ([None] if story.mode == "STATIC" else [0, 0.25, 0.5])
    for step, given in zip(steps, [0, 0, 2]):
        pieces = pieces_of(step)
        assert np.array_equal(
            np.concatenate([p.points for p in pieces]), story.points(given, ranks)
        )
        if not story.is_grid:
            lines = [[i, i + 1] for i in range(story.line_length(given) - 1)]
            assert [piece.cells.tolist() for piece in pieces] == [lines] * min(ranks, 2)
        for side, (kind, components) in itertools.product(["point_data", "cell_data"], FORMS):
            if story.mode != "DYNAMIC_MESH":
                assert_pattern(pieces, side, f"static_{kind}_{components}", 9, kind, components)
            if story.mode != "STATIC":
                assert_pattern(pieces, side, f"{kind}_{components}", given, kind, components)
                assert getattr(pieces[0], side).roles == {"Vectors": "real32_3"}
        holder = [step if step.field_data else pieces[0]]
        for number, kind in enumerate(FIELD_KINDS):
            for shape, (*_, tuples, components) in enumerate(FIELDS):
                assert_pattern(
                    holder, "field_data", f"static_{kind}_{shape}", 9, kind, components, tuples
                )
            if story.mode != "STATIC":
                *_, tuples, components = FIELDS[(number + given) % 4]
                assert_pattern(holder, "field_data", kind, given, kind, components, tuples)


def test_names_and_strided_arrays(written, judge):
    (step,) = judge.read(written[0] / "names")
    for piece in pieces_of(step):
        x, y, z = piece.points.T.tolist()
        assert {name: values.tolist() for name, values in piece.point_data.items()} == {
            "a_b_c": x,
            "a_b_c_1": y,
            "Unnamed_PointData": z,
            "reversed": piece.points[:, ::-1].tolist(),
        }
    with h5py.File(written[0] / "names") as file:
        assert file["VTKHDF/PointData/a_b_c"].attrs["Name"] == b"a/b.c"
        assert file["VTKHDF/FieldData/before_the_mesh"][0] == 1.5


def test_restart_and_append(written, judge):
    steps = judge.read(written[0] / "restart")
    assert {s.time: s.field_data["steps"][0] for s in steps} == {0: 4, 1: 4, 2: 1, 5: 1}
