"""What the tests share: output as NumPy arrays, ranks, messages, commands and the judge."""
