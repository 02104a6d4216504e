"""R's clustering functions in Python: the same arguments and the same bits, faster."""

from ._rbase.arrays import NamedVector as NamedVector
from ._rbase.conditions import RWarning as RWarning
from ._rbase.dist_object import Dist as Dist
from ._rbase.generics import predict as predict
from ._rbase.generics import summary as summary
from ._rbase.printing import print_r as print_r
from ._runtime.options import options as options
from .centroids import *
from .datasets import *
from .density import *
from .distance import *
from .exchange import *
from .hierarchy import *
from .hierarchy.twins import *
from .hierarchy.variables import *
from .hierarchy.vector import *
from .maps import *
from .medoids import *
from .mixture import *
from .rng import *
from .transform import *
from .validation import *
from .validation.gap import *
from .validation.stability import *
