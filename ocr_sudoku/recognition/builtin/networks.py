"""Run the shipped networks."""

import os
from functools import cache
from typing import Any, Literal, NamedTuple

import numpy as np

from ocr_sudoku.arrays import Floats
from ocr_sudoku.recognition.builtin import WEIGHTS
from ocr_sudoku.recognition.builtin.network_io import TURNED

NetworkName = Literal["quick", "careful", "hand_a", "hand_b", "context"]


class Output(NamedTuple):
    scores: Floats  # (n, any): as `network_io` lays them out
    features: Floats  # (n, any): alike for crops that look alike


def run_network(name: NetworkName, inputs: Floats) -> Output:
    """Run on one input for each cell. Safe to call from threads."""
    return Output(*_session(name).run(None, {"crops": np.ascontiguousarray(inputs)}))


def softmax(scores: Floats) -> Floats:
    """Each row of log-odds as probabilities."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def confidence_of(scores: Floats) -> Floats:
    """The chance of each cell's likeliest upright reading, before calibration."""
    return np.asarray(softmax(scores[:, :TURNED]).max(axis=1))


@cache
def _session(name: NetworkName) -> Any:  # noqa: ANN401 - ONNX Runtime has no type information
    # Otherwise ONNX Runtime stores a device identifier and reports its use to its maker.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # The networks are too small to gain from threads; batches use processes instead.
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    model = (WEIGHTS / f"{name}.onnx").read_bytes()
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
