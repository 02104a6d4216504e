"""The family of covariance models (Banfield and Raftery 1993; Celeux and Govaert 1995).

A name's letters say whether the components' volume, shape and orientation are Equal, Varying or
the Identity.
"""

from typing import NamedTuple

IDENTITY, EQUAL, VARYING = range(3)

DESCRIPTIONS = {
    "E": "univariate, equal variance",
    "V": "univariate, unequal variance",
    "EII": "spherical, equal volume",
    "VII": "spherical, varying volume",
    "EEI": "diagonal, equal volume and shape",
    "VEI": "diagonal, equal shape",
    "EVI": "diagonal, equal volume, varying shape",
    "VVI": "diagonal, varying volume and shape",
    "EEE": "ellipsoidal, equal volume, shape and orientation",
    "VEE": "ellipsoidal, equal shape and orientation",
    "EVE": "ellipsoidal, equal volume and orientation",
    "VVE": "ellipsoidal, equal orientation",
    "EEV": "ellipsoidal, equal volume and shape",
    "VEV": "ellipsoidal, equal shape",
    "EVV": "ellipsoidal, equal volume",
    "VVV": "ellipsoidal, varying volume, shape, and orientation",
    "X": "univariate normal",
    "XII": "spherical multivariate normal",
    "XXI": "diagonal multivariate normal",
    "XXX": "ellipsoidal multivariate normal",
}
UNIVARIATE = ("E", "V")
MULTIVARIATE = tuple(name for name in DESCRIPTIONS if len(name) == 3 and "X" not in name)
AXIS_ALIGNED = tuple(name for name in MULTIVARIATE if name.endswith("I"))


class Model(NamedTuple):
    volume: int
    shape: int
    orientation: int


def model_of(name: str) -> Model:
    return Model(*map("IEV".index, name.replace("X", "E").ljust(3, "I")))


def fitted_name(name: str, groups: int) -> str:
    """With one component, equal and varying are the same thing, which is written X."""
    return name if groups > 1 else name.replace("E", "X").replace("V", "X")


def parameter_count(name: str, columns: int, groups: int, equal_proportions: bool) -> int:
    copies = {IDENTITY: 0, EQUAL: 1, VARYING: groups}
    volumes, shapes, orientations = (copies[letter] for letter in model_of(name))
    covariances = volumes + shapes * (columns - 1) + orientations * columns * (columns - 1) // 2
    return (0 if equal_proportions else groups - 1) + groups * columns + covariances
