"""The benchmark's rows, a module for each family of functions."""

# R may need a newer C++ library than the system's, and the first one that is loaded stays.
import rpy2.rinterface  # noqa: F401
