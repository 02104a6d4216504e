"""How kernels are compiled, cached, threaded and kept within memory."""
