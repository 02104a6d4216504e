"""R's printouts of numbers, vectors, matrices and lists."""
