"""Writers of input files, one module per format, on h5py and NumPy alone."""
