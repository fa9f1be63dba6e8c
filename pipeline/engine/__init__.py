"""Between the model and the kernels: games as arrays, growing trees, and the search."""
