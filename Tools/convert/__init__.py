"""simhdf-convert. The launcher imports only `options`, which needs no ParaView."""

import sys


class ConvertError(Exception):
    """A failure whose text tells the user what to do."""


def warn(text: str) -> None:
    print(f"simhdf-convert: warning: {text}", file=sys.stderr)
