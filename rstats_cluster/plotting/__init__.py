"""Every function whose job is to draw. Importing this loads none of them, and no matplotlib."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
