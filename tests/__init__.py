import os

# As in the program itself: OpenBLAS's threads would only spin beside the solver's. This must precede NumPy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
