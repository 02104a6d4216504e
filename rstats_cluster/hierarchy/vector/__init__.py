"""Trees from raw data, without the matrix of distances."""

__all__: list[str] = []
