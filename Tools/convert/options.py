"""The command line."""

import argparse

EXAMPLES = """\
examples:
  simhdf-convert run/ --list
  simhdf-convert run/ -o run.vtkhdf --ranks 4 --compress 1
  simhdf-convert 'run/step_*.h5' -o run.vtkhdf --arrays pressure velocity --from 0.5 --every 10
  simhdf-convert run/ -o corner.vtkhdf --voi 0 255 0 255 0 -1 --stride 2 2 2
  simhdf-convert run/ -o solid.vtkhdf --mesh solid --resample 200 100 50
  srun simhdf-convert run/ -o run.vtkhdf --append
"""


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="simhdf-convert",
        usage="%(prog)s INPUT... (-o OUT.vtkhdf | --list) [options]",
        description="Converts a series of h5c, plain HDF5, Pencil Code or VTKHDF files into one\n"
        "VTKHDF file.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="files, folders, or quoted patterns")
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("-o", "--output", type=_output, metavar="OUT.vtkhdf", help="the file to write")
    add("--list", action="store_true", help="show what the input holds")

    add = parser.add_argument_group("what to read").add_argument
    add("--mesh", metavar="NAME", help="only this mesh or block")
    add("--arrays", nargs="+", metavar="NAME",
        help="only these names or quoted patterns; point:NAME or cell:NAME")  # fmt: skip
    add("--from", dest="first", type=float, metavar="TIME",
        help="skip the steps before this time")  # fmt: skip
    add("--to", dest="last", type=float, metavar="TIME",
        help="skip the steps after this time")  # fmt: skip
    add("--every", type=_positive, default=1, metavar="N", help="take every Nth of those steps")
    add("--voi", nargs=6, type=_index, metavar=("I0", "I1", "J0", "J1", "K0", "K1"),
        help="only these point indices, ends included; 0 -1 for a whole axis")  # fmt: skip
    add("--stride", nargs=3, type=_positive, metavar=("I", "J", "K"),
        help="every so many points of a grid")  # fmt: skip
    add("--skip-unreadable", action="store_true", help="leave out files that cannot be opened")
    add("--reader", choices=["mesh", "partition", "pencil", "vtkhdf"],
        help="override the choice by content")  # fmt: skip
    add("--set", dest="settings", action="append", type=_setting, default=[], metavar="NAME=VALUE",
        help="set a reader's property, as in Layout=Grid3D or Spacing=1,1,2")  # fmt: skip

    add = parser.add_argument_group("how to write").add_argument
    add("--resample", nargs=3, type=_positive, metavar=("NX", "NY", "NZ"),
        help="sample onto this many evenly spaced points")  # fmt: skip
    add("--structured", action="store_true", help="write any grid as a StructuredGrid")
    add("--compress", type=int, choices=range(10), default=0, metavar="LEVEL",
        help="0 (the default) to 9; 1 is by far the fastest")  # fmt: skip
    add("--append", action="store_true", help="add to an existing file instead of replacing it")
    add(
        "--restart",
        action="store_true",
        help="append, dropping steps from the first new time on",
    )
    add("--ranks", type=_positive, metavar="N", help="start N ranks; omit under mpirun or srun")
    add("-q", "--quiet", action="store_true", help="print only warnings and errors")
    return parser.parse_intermixed_args(arguments)


def _output(text: str) -> str:
    if not text.endswith(".vtkhdf"):
        raise argparse.ArgumentTypeError(f"{text} does not end in .vtkhdf")
    return text


def _positive(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**31):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number from 1 to 2^31 - 1")
    return int(text)


def _index(text: str) -> int:
    if not (text.removeprefix("-").isdecimal() and abs(int(text)) < 2**31):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number of 32 bits")
    return int(text)


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text} is not of the form NAME=VALUE")
    return name, value
