"""simhdf-convert. Only `options` and `inputs` can be imported outside ParaView."""

import sys


class ConvertError(Exception):
    """A failure whose text tells the user what to do."""


def warn(text: str) -> None:
    print(f"simhdf-convert: warning: {text}", file=sys.stderr)
