"""What `context` is taught: how the cell networks err on hands that are new to them."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ocr_sudoku.recognition.builtin.network_io import ILLEGIBLE, Conclusion, Evidence
from ocr_sudoku.recognition.builtin.reader import BuiltinReader
from training.lessons import class_losses, known_logistic

PAGES = 24
# The share of labels that is taken to be wrong. It is low, so that slight chances stay honest.
LABEL_NOISE = 0.0002
# The columns of `Evidence.tones`, with blue and red exchanged.
RED_FOR_BLUE = [2, 1, 0, 5, 4, 3, 6, 7]


class ContextLesson:
    def __init__(self, paths: Iterable[Path], reader: BuiltinReader) -> None:
        self.memory: dict[str, object] = {}
        shards = [np.load(path, "r") for path in paths]
        pages = [
            reader.gather(reader.glance_at(page)) for shard in shards for page in shard["pixels"]
        ]
        self.evidence = Evidence(
            *(torch.from_numpy(np.stack(each)) for each in zip(*pages, strict=True))
        )
        self.label, note, self.handwritten, self.given = (
            torch.from_numpy(np.concatenate([shard[name] for shard in shards]))
            for name in ("label", "note", "handwritten", "given")
        )
        self.label[note] = 0

    def losses(self, network: nn.Module, rng: np.random.Generator, steps: int) -> Iterator[Tensor]:
        for chosen in torch.from_numpy(rng.integers(len(self.label), size=(steps, PAGES))):
            evidence = Evidence(*(field[chosen] for field in self.evidence))
            if rng.random() < 0.1:
                evidence = evidence._replace(tones=evidence.tones[..., RED_FOR_BLUE])
            conclusion, label = network(*evidence), self.label[chosen]
            whose = known_logistic(conclusion.handwritten, self.handwritten[chosen])
            whose = whose + known_logistic(conclusion.given, self.given[chosen])
            is_digit = (label > 0) & (label < ILLEGIBLE)
            misreading = class_losses(conclusion.classes, label, LABEL_NOISE)
            yield (misreading + 0.3 * is_digit * whose).mean()

    @torch.no_grad()
    def conclusions(self, network: nn.Module) -> Conclusion[Tensor]:
        """For every page."""
        batches = zip(*(field.split(PAGES) for field in self.evidence), strict=True)
        return Conclusion(
            *map(torch.cat, zip(*(network(*batch) for batch in batches), strict=True))
        )
