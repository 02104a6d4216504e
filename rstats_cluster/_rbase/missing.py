"""R's two kinds of missing number.

Every NaN counts as R's NA, except `NAN`, which our functions store where R's arithmetic gives
NaN. It differs only in its spare bits, which arithmetic carries along and only printing reads.
"""

import numpy as np

_PAYLOAD = 0x4E614E

NAN = float(np.uint64(0x7FF8_0000_0000_0000 | _PAYLOAD).view(np.float64))


def is_nan_proper(values: np.ndarray) -> np.ndarray:
    """Mark the float64 values that R would call NaN rather than NA."""
    return np.isnan(values) & (values.view(np.uint64) & 0xFFFF_FFFF == _PAYLOAD)
