"""Moving results between languages, and comparing them."""

__all__: list[str] = []
