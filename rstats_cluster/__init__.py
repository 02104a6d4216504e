"""R's clustering functions in Python: the same arguments and the same bits, faster."""
