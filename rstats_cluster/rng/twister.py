"""MT19937 (Matsumoto and Nishimura, 1998), and R's uniforms and indices from it, for kernels.

A state is a uint32 array laid out as the tail of `.Random.seed`: the position, then the words.
"""

import numpy as np

from .._runtime.kernel import inline, kernel

WORDS = 624

_LAG = 397
_SMALLEST_UNIFORM = 0.5 * 2.328306437080797e-10

# R fills the state by steps of x → 69069·x + 1, after 50 unused ones. These leap to each step.
_POWERS = np.uint32(69069) ** np.arange(WORDS + 52, dtype=np.uint32)
_SEED_FACTORS, _SEED_OFFSETS = _POWERS[51:], _POWERS.cumsum(dtype=np.uint32)[50:-1]


@kernel
def seed_state(state: np.ndarray, seed: int) -> None:
    for i in range(WORDS + 1):
        state[i] = _SEED_FACTORS[i] * np.uint32(seed) + _SEED_OFFSETS[i]
    state[0] = WORDS


@inline
def _twisted(word: int, following: int, lagged: int) -> int:
    joined = (word & 0x8000_0000) | (following & 0x7FFF_FFFF)
    return lagged ^ (joined >> 1) ^ (joined & 1) * 0x9908_B0DF


@kernel
def _refill(state: np.ndarray) -> None:
    for i in range(1, WORDS - _LAG + 1):
        state[i] = _twisted(state[i], state[i + 1], state[i + _LAG])
    for i in range(WORDS - _LAG + 1, WORDS):
        state[i] = _twisted(state[i], state[i + 1], state[i + _LAG - WORDS])
    state[WORDS] = _twisted(state[WORDS], state[1], state[_LAG])
    state[0] = 0


@inline
def _next_word(state: np.ndarray) -> int:
    if state[0] >= WORDS:
        _refill(state)
    state[0] += 1
    word = int(np.int64(state[state[0]]))
    word ^= word >> 11
    word ^= (word << 7) & 0x9D2C_5680
    word ^= (word << 15) & 0xEFC6_0000
    return word ^ (word >> 18)


@inline
def uniform(state: np.ndarray) -> float:
    """Draw a number strictly between 0 and 1."""
    word = _next_word(state)
    return word * 2.0**-32 if word else _SMALLEST_UNIFORM


@inline
def fine_uniform(state: np.ndarray, steps: float) -> float:
    """Draw one of `steps` equal intervals of (0, 1), then a point within it."""
    interval = np.floor(steps * uniform(state))
    return (interval + uniform(state)) / steps


@inline
def index_below(state: np.ndarray, rounding: bool, n: float, bits: int) -> int:
    """Draw a 0-based index by either of R's samplers. `bits` is ⌈log₂ n⌉."""
    if rounding:
        return int(n * (uniform(state) if n < 2**31 else fine_uniform(state, 2.0**25)))
    mask = (1 << bits) - 1
    while True:
        index = 0
        for _ in range(bits // 16 + 1):
            index = (index << 16 | _next_word(state) >> 16) & mask
        if index < n:
            return index
