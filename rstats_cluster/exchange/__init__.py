"""Moving results between languages, and comparing them."""
