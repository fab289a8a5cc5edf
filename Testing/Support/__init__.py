"""What the tests share: output as NumPy arrays, ranks, messages and the judge."""
