"""R's clustering functions in Python: the same arguments and the same bits, faster."""

import lazy_loader

# The names are listed in __init__.pyi. A script pays only to import the functions that it calls.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
