"""`mona`: divides objects by one binary variable at a time."""
