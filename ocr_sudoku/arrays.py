"""Names for the arrays that pass between stages. Docstrings give their shapes."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

# OpenCV's stubs do not track element types, so these document and do not enforce.
Pixels: TypeAlias = NDArray[Any]  # uint8
Floats: TypeAlias = NDArray[Any]
Integers: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[Any]  # bool
