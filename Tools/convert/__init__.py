"""simhdf-convert. The launcher imports only `options` and `launching`, which need no ParaView."""

import sys


class ConvertError(Exception):
    """A failure whose text tells the user what to do."""


def warn(text: str) -> None:
    print(f"simhdf-convert: warning: {text}", file=sys.stderr)


def listed(names: list[str]) -> str:
    """For messages. Of a long list, the first few and how many follow."""
    more = f" and {len(names) - 30} more" if len(names) > 30 else ""
    return (", ".join(map(repr, names[:30])) or "none") + more
