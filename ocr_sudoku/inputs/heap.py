"""Keep the memory that one picture has used for the next."""

from functools import cache

import numpy as np

# Just under the most that glibc adapts to. See "dynamic mmap threshold" in mallopt(3).
LARGEST_REUSED_BLOCK = 31 * 2**20


@cache
def keep_freed_memory() -> None:
    """Let the C library keep up to twice `LARGEST_REUSED_BLOCK` of what is freed.

    Until it has seen so large a block freed, glibc hands each picture's arrays back to the system,
    and to get them again takes a quarter of a photo's time. The block is never touched.
    """
    np.empty(LARGEST_REUSED_BLOCK, np.uint8)
