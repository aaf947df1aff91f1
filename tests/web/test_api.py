import base64
import io
import json
from tempfile import SpooledTemporaryFile

import numpy as np
import pytest
from PIL import Image
from pydantic import TypeAdapter

from drawing import ILLEGAL_ROW, LEGAL, OTHER_LEGAL, SOLUTION, draw_grid, draw_grids, with_cell
from ocr_sudoku.cli.main import main
from ocr_sudoku.detection.cells import CROP_SIZE
from ocr_sudoku.results import Puzzle
from ocr_sudoku.web import limits
from ocr_sudoku.web.preview import PREVIEW_SIDE
from ocr_sudoku.web.schemas import Record
from serving import encode, serving, upload

BOOK = encode(draw_grid(LEGAL), draw_grid(ILLEGAL_ROW), kind="TIFF")
PICTURE = encode(draw_grid(ILLEGAL_ROW))


@pytest.fixture(scope="module")
def client():
    with serving() as client:
        yield client


def boards(response):
    assert response.status_code == 200, response.text
    return [[puzzle["board"] for puzzle in record["puzzles"]] for record in response.json()]


def decode(data_url):
    return Image.open(io.BytesIO(base64.b64decode(data_url.partition(",")[2])))


def validate(client, **body):
    response = client.post("/api/validate", json=body)
    assert response.status_code == 200, response.text
    return response.json()


def cells_read(board, doubtful=None):
    """Sure cells, but for those in {index: other reading}."""
    cells = [{"value": value, "confidence": 1.0, "alternatives": []} for value in board]
    for index, other in (doubtful or {}).items():
        cells[index] |= {"confidence": 0.5, "alternatives": [{"value": other, "confidence": 0.4}]}
    return cells


def test_check_returns_what_the_command_prints(client, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "book.tif").write_bytes(BOOK)
    main(["check", "book.tif", "--format", "json", "--jobs", "1"])
    response = upload(client, BOOK, "book.tif")
    assert boards(response) == [[LEGAL], [ILLEGAL_ROW]]
    assert response.json() == json.loads(capsys.readouterr().out)


def test_page_selects_one_record(client):
    response = upload(client, BOOK, page=2)
    assert boards(response) == [[ILLEGAL_ROW]]
    assert response.json()[0]["page"] == 2


def test_corners_choose_the_grid(client):
    both = encode(draw_grids(LEGAL, OTHER_LEGAL))
    response = upload(client, both, corners="576,48,1008,48,1008,480,576,480")
    assert boards(response) == [[OTHER_LEGAL]]


def test_small_grids_and_solutions_come_on_request(client):
    page = Image.new("L", (1100, 660), 255)
    page.paste(draw_grid(LEGAL, 60))
    page.paste(draw_grid(OTHER_LEGAL, 32), (700, 30))
    assert boards(upload(client, encode(page))) == [[LEGAL]]
    response = upload(client, encode(page), all_grids=True, solve=True)
    assert boards(response) == [[LEGAL, OTHER_LEGAL]]
    assert response.json()[0]["puzzles"][0]["solution"] == SOLUTION


def test_a_picture_without_a_grid_is_a_record_with_a_preview(client):
    (record,) = upload(client, encode(Image.new("L", (3000, 1500), 200)), preview=True).json()
    preview = record["preview"]
    assert record["status"] == "no_grid"
    assert (preview["width"], preview["height"], preview["crops"]) == (3000, 1500, [])
    assert decode(preview["image"]).size == (PREVIEW_SIDE, PREVIEW_SIDE // 2)


def test_a_preview_shows_one_page_and_its_crops_in_place(client):
    (record,) = upload(client, BOOK, preview=True).json()
    assert record["preview"]["page_count"] == 2
    assert decode(record["preview"]["image"]).format == "JPEG"
    (sheet,) = map(decode, record["preview"]["crops"])
    crops = np.asarray(sheet.convert("L")).reshape(9, CROP_SIZE, 9, CROP_SIZE).swapaxes(1, 2)
    middle = slice(CROP_SIZE // 3, -CROP_SIZE // 3)
    inked = np.ptp(crops[:, :, middle, middle], axis=(2, 3)).ravel() > 100
    assert inked.tolist() == [value != "." for value in LEGAL]


def test_a_malformed_board_among_good_ones_is_an_error_record(client):
    response = upload(client, f"{LEGAL}\n{LEGAL[:-1]}\n{OTHER_LEGAL}\n".encode(), "three.sdm")
    assert boards(response) == [[LEGAL], [], [OTHER_LEGAL]]
    assert "line 2" in response.json()[1]["error"]


@pytest.mark.parametrize(
    ("content", "fields", "cause"),
    [
        (b"", {}, "bad.png: the file is empty"),
        (b"\x00\x01\x02" * 50, {}, "bad.png: not an image"),
        (PICTURE[: len(PICTURE) // 2], {"preview": True}, "bad.png: "),
        (b"%PDF-1.7\nnothing more", {}, "damaged"),
        (PICTURE, {"page": 2}, "there is no page 2"),
        (PICTURE, {"page": 0}, "no page '0'"),
        (PICTURE, {"corners": "1,2,3"}, "eight numbers"),
        (PICTURE, {"corners": "0,0,9000,0,9000,9000,0,9000"}, "outside the picture"),
        (BOOK, {"corners": "48,48,480,48,480,480,48,480"}, "add `page`"),
        (f"{LEGAL}\n".encode() * (limits.MAX_PAGES_PER_ANSWER + 1), {}, "by `page`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_checked_gets_422_with_the_cause(client, content, fields, cause):
    response = upload(client, content, "bad.png", **fields)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def test_no_route_reads_a_path_that_a_client_names(client, tmp_path):
    path = tmp_path / "board.sdm"
    path.write_text(LEGAL)
    assert client.post("/api/check", data={"file": str(path)}).status_code == 422
    assert upload(client, str(path).encode()).status_code == 422
    assert boards(upload(client, OTHER_LEGAL.encode(), str(path))) == [[OTHER_LEGAL]]
    for name in ("/app.py", "/%2e%2e/app.py", "/static/app.js", str(path)):
        assert client.get(name).status_code == 404


def test_uploads_are_not_kept(client, tmp_path, monkeypatch):
    spools = []

    def spool(**options):
        spools.append(SpooledTemporaryFile(**options, dir=tmp_path))  # noqa: SIM115
        return spools[-1]

    monkeypatch.setattr("starlette.formparsers.SpooledTemporaryFile", spool)
    assert upload(client, bytes(3_000_000)).status_code == 422
    assert upload(client, LEGAL.encode()).status_code == 200
    client.get("/api/health")  # on the same connection, so the uploads' requests have ended
    assert [file.closed for file in spools] == [True, True]
    assert list(tmp_path.iterdir()) == []


def test_validate_judges_a_bare_board(client):
    puzzle = validate(client, board=ILLEGAL_ROW.replace(".", "0"))
    assert (puzzle["board"], puzzle["verdict"], puzzle["corners"]) == (ILLEGAL_ROW, "illegal", None)
    assert puzzle["conflicts"][0]["cells"] == ["r1c2", "r1c7"]
    assert "solution" not in validate(client, board=LEGAL)
    assert validate(client, board=LEGAL, solve=True)["solution"] == SOLUTION


def test_cells_keep_their_doubt_until_corrected_or_confirmed(client):
    cells = cells_read(LEGAL, {0: "3", 80: "7"})
    assert validate(client, board=LEGAL, cells=cells)["uncertain_cells"] == ["r1c1", "r9c9"]

    corrected = validate(client, board=with_cell(LEGAL, "r1c1", "."), cells=cells)
    assert (corrected["verdict"], corrected["uncertain_cells"]) == ("uncertain", ["r9c9"])
    assert [cell.get("fixed", False) for cell in corrected["cells"]] == [True] + [False] * 80

    corrected["cells"][80]["fixed"] = True
    confirmed = validate(client, **corrected)
    assert (confirmed["verdict"], confirmed["uncertain_cells"]) == ("legal", [])


def test_doubt_about_the_grid_survives_corrections(client):
    doubt = {"chance": 0.5, "reason": "The boxes are irregular."}
    first = validate(client, board=ILLEGAL_ROW, cells=cells_read(ILLEGAL_ROW), grid_doubt=doubt)
    second = validate(client, **first | {"board": LEGAL})
    assert (second["verdict"], second["reason"]) == ("uncertain", doubt["reason"])
    assert second["grid_doubt"] == doubt


def test_an_unchanged_puzzle_validates_to_itself(client):
    puzzle = upload(client, encode(draw_grids(LEGAL, ILLEGAL_ROW))).json()[0]["puzzles"][1]
    assert validate(client, **puzzle) == puzzle


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ("{", "body"),
        ("[]", "body"),
        (json.dumps({"board": LEGAL[1:]}), "board"),
        (json.dumps({"board": LEGAL[1:] + "x"}), "board"),
        (json.dumps({"board": LEGAL[1:] + "\n"}), "board"),
        (json.dumps({"board": LEGAL, "cells": cells_read(LEGAL)[1:]}), "cells"),
        (json.dumps({"board": LEGAL, "cells": cells_read(LEGAL, {4: "77"})}), "cells.4.alt"),
        (json.dumps({"board": LEGAL, "grid_doubt": {"chance": float("nan")}}), "grid_doubt.chance"),
        (json.dumps({"board": LEGAL, "grid_doubt": {"chance": 1, "reason": "\ud800"}}), "grid_d"),
    ],
    ids=lambda value: value[:12],
)
def test_a_wrong_body_names_its_field(client, body, field):
    headers = {"Content-Type": "application/json"}
    response = client.post("/api/validate", content=body, headers=headers)
    assert response.status_code == 422
    assert response.json()["detail"].startswith(field)


def test_json_sent_as_a_form_is_told_the_header_that_it_lacks(client):
    form = {"Content-Type": "application/x-www-form-urlencoded"}  # what `curl -d` sends
    response = client.post("/api/validate", content=json.dumps({"board": LEGAL}), headers=form)
    assert (response.status_code, "application/json" in response.json()["detail"]) == (422, True)


def test_the_openapi_document_describes_the_real_answers(client):
    document = client.get("/openapi.json").json()
    assert set(document["paths"]) == {"/api/check", "/api/validate", "/api/health"}
    check, judge = (document["paths"][f"/api/{name}"]["post"] for name in ("check", "validate"))
    assert "multipart/form-data" in check["requestBody"]["content"]
    assert "schemas/Record" in json.dumps(check["responses"]["200"])
    assert "schemas/Puzzle" in json.dumps(judge["responses"]["200"])
    assert "schemas/Problem" in json.dumps(check["responses"]["422"])

    assert {"error", "puzzles"} <= set(document["components"]["schemas"]["Record"]["required"])

    records = upload(client, PICTURE, preview=True, solve=True).content
    TypeAdapter(list[Record]).validate_json(records, strict=True, extra="forbid")
    puzzle = json.dumps(validate(client, board=LEGAL, solve=True))
    TypeAdapter(Puzzle).validate_json(puzzle, strict=True, extra="forbid")
