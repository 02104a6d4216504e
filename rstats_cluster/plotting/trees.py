"""Where the heat maps that version 0.1.0 pickled look for the branches in their figures."""

from .draw.trees import Branches as Branches
