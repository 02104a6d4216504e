"""Self-organising maps."""

__all__: list[str] = []
