from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import islice, repeat

import numpy as np
import pytest

import ocr_sudoku
from command import in_empty_folder, write_boards
from drawing import ILLEGAL_ROW, LEGAL, OTHER_LEGAL, draw_grid

pytestmark = pytest.mark.usefixtures(in_empty_folder.__name__)


def mixed_sources():
    write_boards("s/book.sdm", *[LEGAL, ILLEGAL_ROW] * 5)
    picture = draw_grid(OTHER_LEGAL)
    return ["s", "missing.png", picture, np.asarray(picture), LEGAL.encode(), 42]


def assert_in_order(results):
    assert [(r.source, r.page, r.puzzles[0].board if r.puzzles else r.status) for r in results] == [
        *[("s/book.sdm", page, LEGAL if page % 2 else ILLEGAL_ROW) for page in range(1, 11)],
        ("missing.png", 1, "error"),
        ("<image>", 1, OTHER_LEGAL),
        ("<array>", 1, OTHER_LEGAL),
        ("<bytes>", 1, LEGAL),
        ("<int>", 1, "error"),
    ]


def test_any_source_is_checked_in_order_and_failures_are_results():
    assert_in_order(ocr_sudoku.check_many(mixed_sources()))


def test_on_threads():
    with ThreadPoolExecutor(2) as executor:
        assert_in_order(ocr_sudoku.check_many(mixed_sources(), executor=executor, max_in_flight=2))


def test_on_a_dask_cluster():
    from dask.distributed import Client, LocalCluster

    with (
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address="127.0.0.1:0") as cluster,
        Client(cluster) as client,
    ):
        executor = client.get_executor(pure=False)
        assert_in_order(ocr_sudoku.check_many(mixed_sources(), executor=executor))


def test_a_lone_path_is_one_source_and_options_apply():
    (result,) = ocr_sudoku.check_many(str(write_boards("a.sdm", LEGAL)), solve=True)
    assert result.puzzles[0].solution.startswith("534678912")
    with pytest.raises(ocr_sudoku.UsageError):
        ocr_sudoku.check_many([], engine="guess")


def test_a_lone_picture_is_one_source_and_a_stack_is_many():
    grey, colour = np.zeros((20, 30), np.uint8), np.zeros((20, 30, 3), np.uint8)
    sources = [draw_grid(LEGAL), grey, colour, np.stack([grey] * 2), np.stack([colour] * 3)]
    assert [len(list(ocr_sudoku.check_many(each))) for each in sources] == [1, 1, 1, 2, 3]


def test_endless_sources_are_taken_lazily():
    assert len(list(islice(ocr_sudoku.check_many(repeat(LEGAL.encode())), 3))) == 3


class AnswersOnlyTheFirst(Executor):
    def __init__(self):
        self.futures = []

    def submit(self, call):
        self.futures.append(Future())
        if len(self.futures) == 1:
            self.futures[0].set_result(call())
        return self.futures[-1]


def test_few_tasks_are_in_flight_and_stopping_cancels_them():
    executor = AnswersOnlyTheFirst()
    results = ocr_sudoku.check_many(repeat(LEGAL.encode()), executor=executor, max_in_flight=4)
    assert not executor.futures
    assert next(results).status == "ok"
    results.close()
    assert [future.cancelled() for future in executor.futures] == [False, True, True, True]


def test_a_broken_executor_gives_error_results():
    executor = ThreadPoolExecutor(1)
    executor.shutdown()
    results = list(ocr_sudoku.check_many([LEGAL.encode()] * 2, executor=executor))
    assert [result.error.split(":")[0] for result in results] == ["the executor failed"] * 2
