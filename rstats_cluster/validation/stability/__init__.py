"""Whether a clustering holds up on other rows."""

__all__: list[str] = []
