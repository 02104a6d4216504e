"""Clustering around medoids."""

from . import prediction as prediction
from .clara import clara
from .clara_result import Clara
from .clusplot import clusplot
from .pam import pam
from .pam_result import Pam

__all__ = ["Clara", "Pam", "clara", "clusplot", "pam"]
