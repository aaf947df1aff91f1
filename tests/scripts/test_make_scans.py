from PIL import Image

from make_scans import GRIDS_ON_PAGE, make_scan


def test_a_scan_is_labelled_with_one_line_per_grid(tmp_path):
    picture = make_scan(tmp_path, seed=0, number=GRIDS_ON_PAGE.index(12))
    boards = picture.with_suffix(".txt").read_text().split()
    assert len(set(boards)) == 12
    assert all(len(board) == 81 and set(board) <= set(".123456789") for board in boards)
    with Image.open(picture) as image:
        assert f"{round(image.info['dpi'][0])}dpi" in picture.name


def test_the_seed_decides_the_scan(tmp_path):
    first, again, other = (make_scan(tmp_path, seed, 2).read_bytes() for seed in (0, 0, 1))
    assert first == again != other
