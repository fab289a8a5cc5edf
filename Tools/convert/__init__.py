"""simhdf-convert. Only `options` and `inputs` can be imported outside ParaView."""


class ConvertError(Exception):
    """A failure whose text tells the user what to do."""
