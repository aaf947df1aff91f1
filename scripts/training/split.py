"""What is kept out of training, by writer and by puzzle."""

import zlib

# These two steer training and calibration.
VALIDATION_WRITERS = (3, 15)
# These are only ever measured. Every fifth writer.
TEST_WRITERS = (1, 6, 11, 16, 21)
TRAINING_WRITERS = tuple(
    writer for writer in range(1, 22) if writer not in VALIDATION_WRITERS + TEST_WRITERS
)
# Digits of the training writers that belie their labels, counting from 0. Model-labelled.
MISLABELLED = (816, 1021, 1028, 1031, 1036, 2067, 2122, 3419, 7036, 8374)


def is_validation_puzzle(board: str) -> bool:
    """About one puzzle in eight, with every photo of it."""
    return zlib.crc32(board.encode()) % 8 == 0
