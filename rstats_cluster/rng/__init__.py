"""R's random stream, and what draws from it."""
