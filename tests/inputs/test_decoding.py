"""Every form of a picture decodes to the same pixels, and reads as the same board."""

import io
import os
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps
from PIL.TiffImagePlugin import TiffImageFile

import ocr_sudoku
from drawing import LEGAL, OTHER_LEGAL, draw_grid
from encoding import deep_ppm, encode, encode_pages, vector_pdf
from ocr_sudoku.inputs import flattening, limits
from ocr_sudoku.inputs.sources import open_document
from ocr_sudoku.pipeline import count_pages

# Not square, so that a swap of width and height shows.
CLEAN = draw_grid(LEGAL, 40).crop((0, 16, 440, 424))
PIXELS = np.asarray(CLEAN)
ONE_BIT = CLEAN.convert("1", dither=Image.Dither.NONE)
# Grey ink on grey paper: clipping to 8 bits would leave nothing.
DEEP = PIXELS.astype(np.uint16) * 240 + 3000


def ink_on_transparency(ink):
    return Image.merge("LA", [Image.new("L", CLEAN.size, ink), ImageOps.invert(CLEAN)])


def palette_with_transparent_black_paper():
    image = ONE_BIT.convert("L").point(lambda value: value // 255).convert("P")
    image.putpalette([0, 0, 0, 0, 0, 0])
    return encode(image, "PNG", transparency=1)


def heic(image, exif=None):
    buffer = io.BytesIO()
    settings = {"exif": exif and exif.tobytes(), "enc_params": {"preset": "ultrafast"}}
    pillow_heif.from_pillow(image.convert("RGB")).save(buffer, **settings)
    return buffer.getvalue()


def stored_for(orientation):
    """The pixels and tag that a camera would store for the clean picture."""
    exif = Image.Exif()
    exif[0x0112] = {6: 8, 8: 6}.get(orientation, orientation)
    tagged = Image.open(io.BytesIO(encode(CLEAN, "PNG", exif=exif)))
    stored = Image.fromarray(np.asarray(ImageOps.exif_transpose(tagged)))
    exif[0x0112] = orientation
    return stored, exif


def turned_file(kind, orientation, **settings):
    stored, exif = stored_for(orientation)
    return encode(stored, kind, exif=exif, **settings)


FORMS = {
    "jpeg": lambda: encode(CLEAN.convert("RGB"), "JPEG"),
    "grey jpeg": lambda: encode(CLEAN, "JPEG"),
    "progressive jpeg": lambda: encode(CLEAN.convert("RGB"), "JPEG", progressive=True),
    "cmyk jpeg": lambda: encode(CLEAN.convert("CMYK"), "JPEG"),
    "jpeg with trailing data": lambda: encode(CLEAN, "JPEG") + b"a motion photo's video",
    "jpeg with bad exif": lambda: encode(CLEAN, "JPEG", exif=b"Exif\0\0II*\0\x08\0\0\0\xff\xff1"),
    "turned jpeg": lambda: turned_file("JPEG", 6),
    "mpo": lambda: encode_pages([CLEAN.convert("RGB"), Image.new("RGB", (9, 9))], "MPO"),
    "png": lambda: encode(CLEAN.convert("RGB"), "PNG"),
    "1-bit png": lambda: encode(ONE_BIT, "PNG"),
    "16-bit png": lambda: encode(Image.fromarray(DEEP), "PNG"),
    "16-bit colour png": lambda: cv2.imencode(".png", np.dstack([DEEP] * 3))[1].tobytes(),
    "12 bits in 16": lambda: encode(Image.fromarray(DEEP >> 4), "PNG"),
    "palette png": lambda: encode(CLEAN.convert("RGB").quantize(16), "PNG"),
    "transparent png": lambda: encode(ink_on_transparency(0).convert("RGBA"), "PNG"),
    "transparent grey png": lambda: encode(ink_on_transparency(0), "PNG"),
    "transparent palette": palette_with_transparent_black_paper,
    "webp": lambda: encode(CLEAN, "WEBP"),
    "transparent webp": lambda: encode(ink_on_transparency(0).convert("RGBA"), "WEBP"),
    "bmp": lambda: encode(CLEAN.convert("RGB"), "BMP"),
    "animated gif": lambda: encode_pages([CLEAN, Image.new("L", CLEAN.size)], "GIF"),
    "avif": lambda: encode(CLEAN, "AVIF", speed=10),
    "turned avif": lambda: turned_file("AVIF", 6, speed=10),
    "heic": lambda: heic(CLEAN),
    "turned heic": lambda: heic(*stored_for(6)),
    "lzw tiff": lambda: encode(CLEAN.convert("RGB"), "TIFF", compression="tiff_lzw"),
    "group 3 tiff": lambda: encode(ONE_BIT, "TIFF", compression="group3"),
    "group 4 tiff": lambda: encode(ONE_BIT, "TIFF", compression="group4"),
    "cmyk tiff": lambda: encode(CLEAN.convert("CMYK"), "TIFF"),
    "big-endian 16-bit tiff": lambda: encode(Image.fromarray(DEEP.astype(">u2")), "TIFF"),
    "float tiff": lambda: encode(Image.fromarray(PIXELS / np.float32(255)), "TIFF"),
    "jp2": lambda: encode(CLEAN.convert("RGB"), "JPEG2000"),
    "16-bit j2k": lambda: encode(Image.fromarray(DEEP), "JPEG2000", no_jp2=True),
    "pbm": lambda: encode(ONE_BIT, "PPM"),
    "pgm": lambda: encode(CLEAN, "PPM"),
    "16-bit pgm": lambda: encode(Image.fromarray(DEEP), "PPM"),
    "plain pgm": lambda: cv2.imencode(".pgm", PIXELS, [cv2.IMWRITE_PXM_BINARY, 0])[1].tobytes(),
    "ppm": lambda: encode(CLEAN.convert("RGB"), "PPM"),
    "16-bit ppm": lambda: deep_ppm(DEEP, 65535),
    "12-bit ppm": lambda: deep_ppm(DEEP >> 4, 4095),
    "jpeg with no end marker": lambda: encode(CLEAN, "JPEG")[:-2],
    "scanned pdf": lambda: encode(CLEAN.convert("RGB"), "PDF", resolution=150),
    "fax pdf": lambda: encode(ONE_BIT, "PDF"),
    "pil image": lambda: CLEAN,
    "turned pil image": lambda: Image.open(io.BytesIO(turned_file("JPEG", 8))),
    "grey array": lambda: PIXELS,
    "one-channel array": lambda: PIXELS[..., None],
    "rgb array view": lambda: np.dstack([PIXELS] * 3)[..., ::-1],
    "rgba array": lambda: np.asarray(ink_on_transparency(0).convert("RGBA")),
    "float array": lambda: PIXELS / 255,
    "float array to 255": lambda: PIXELS.astype(float),
    "16-bit array": lambda: DEEP,
    "bool array": lambda: PIXELS > 127,
    "bytearray": lambda: bytearray(encode(CLEAN, "PNG")),
}


def pages_of(source):
    with open_document(source) as document:
        return [document.load(number + 1) for number in range(document.page_count)]


def assert_shows(pixels, expected):
    assert pixels.shape == expected.shape
    assert pixels.dtype == np.uint8
    assert np.mean(cv2.absdiff(pixels, expected) > 140) < 0.01
    assert np.mean(cv2.absdiff(pixels, expected)) < 9


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_pixels_and_board(form, capfd, recwarn):
    source = FORMS[form]()
    [page] = pages_of(source)
    assert page.size == CLEAN.size
    assert_shows(page.grey(9999), PIXELS)
    assert_shows(page.colour(9999), np.dstack([PIXELS] * 3))
    assert (capfd.readouterr().err, recwarn.list) == ("", [])
    [result] = ocr_sudoku.check(source)
    assert [puzzle.board for puzzle in result.puzzles] == [LEGAL]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation(kind, orientation):
    [page] = pages_of(turned_file(kind, orientation))
    assert page.size == CLEAN.size
    assert_shows(page.grey(9999), PIXELS)


def test_a_fax_with_oblong_pixels_is_stretched_as_a_viewer_would():
    squashed = CLEAN.reduce((1, 2)).point(lambda value: 255 * (value > 140), "1")
    fax = encode(squashed, "TIFF", compression="group3", dpi=(200, 100))
    [page] = pages_of(fax)
    assert page.size == page.grey(9999).shape[::-1] == CLEAN.size
    assert ocr_sudoku.check(fax)[0].puzzles[0].board == LEGAL


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_turned_fax_is_stretched_along_its_stored_axis(orientation):
    stored, exif = stored_for(orientation)
    squashed = stored.reduce((1, 2)).point(lambda value: 255 * (value > 140), "1")
    [page] = pages_of(encode(squashed, "TIFF", compression="group3", dpi=(200, 100), exif=exif))
    assert page.size == page.grey(9999).shape[::-1] == CLEAN.size


def test_decoding_a_tiff_leaves_stderr_to_the_rest_of_the_process(capfd, monkeypatch):
    def load_while_another_thread_prints(image, load=TiffImageFile.load):
        if image.tile:
            os.write(2, b"not ours to hide")
        return load(image)

    content = encode(ONE_BIT, "TIFF", compression="group4")
    monkeypatch.setattr(TiffImageFile, "load", load_while_another_thread_prints)
    pages_of(content)
    assert capfd.readouterr().err == "not ours to hide"


def test_a_pdf_whose_name_starts_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~a.pdf").write_bytes(vector_pdf([LEGAL]))
    assert ocr_sudoku.check("~a.pdf")[0].puzzles[0].board == LEGAL


def test_white_ink_on_transparency_stays_visible():
    [page] = pages_of(encode(ink_on_transparency(255), "PNG"))
    assert_shows(page.grey(9999), 255 - PIXELS)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "PDF", None])
def test_colour_is_bgr_whatever_the_source(kind):
    red = Image.new("RGB", (40, 30), (255, 0, 0))
    [page] = pages_of(encode(red, kind) if kind else np.asarray(red))
    assert page.colour(40)[15, 20].tolist() == pytest.approx([0, 0, 255], abs=3)


def test_the_content_decides_and_the_name_does_not(tmp_path):
    for name, kind in ("数独 é.JPG", "PNG"), ("plain", "JPEG"), ("épreuve.txt", "PDF"):
        (tmp_path / name).write_bytes(encode(CLEAN, kind))
        [page] = pages_of(tmp_path / name)
        assert_shows(page.grey(9999), PIXELS)


def test_a_large_jpeg_is_decoded_small_and_again_only_for_more_pixels():
    [page] = pages_of(encode(CLEAN.resize((4100, 2400)), "JPEG"))
    first = page.grey(480)
    assert first.shape == (600, 1025)
    assert page.grey(1025) is first
    finer = page.grey(1026)
    assert finer.shape == (1200, 2050)
    assert page.grey(1500) is finer
    assert page.grey(640) is first
    assert page.grey(9999).shape == (2400, 4100)
    assert page.colour(300).shape == (600, 1025, 3)


@pytest.mark.parametrize("form", ["jpeg", "png", "16-bit png", "transparent png", "scanned pdf"])
def test_a_huge_page_is_reduced_but_keeps_its_size(form, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DECODED_PIXELS", PIXELS.size // 4)
    monkeypatch.setattr(flattening, "STRIP_PIXELS", 9000)
    [page] = pages_of(FORMS[form]())
    assert page.size == CLEAN.size
    assert_shows(page.grey(9999), np.asarray(CLEAN.reduce(2)))


@pytest.mark.parametrize(("kind", "settings"), [("TIFF", {"compression": "tiff_lzw"}), ("PDF", {})])
def test_pages_keep_their_own_pixels_after_the_file_is_closed(kind, settings):
    images = [CLEAN, ImageOps.invert(CLEAN), draw_grid(OTHER_LEGAL, 30).convert("RGB")]
    content = encode_pages(images, kind, **settings)
    assert count_pages(content) == 3
    for page, image in zip(pages_of(content), images, strict=True):
        assert_shows(page.grey(9999), np.asarray(image.convert("L")))


def test_a_tiffs_thumbnail_is_not_a_page():
    thumbnail = CLEAN.reduce(8)
    thumbnail.encoderinfo = {"tiffinfo": {254: 1}}
    pages = pages_of(encode_pages([CLEAN, thumbnail, CLEAN], "TIFF"))
    assert [page.size for page in pages] == [CLEAN.size] * 2


def test_a_vector_pdf_is_rendered_at_the_size_asked():
    [page] = pages_of(vector_pdf([LEGAL]))
    assert page.size == (2550, 3300)
    first = page.grey(792)
    assert first.shape == (792, 612)
    assert (first[72, 100], first[60, 100]) == (0, 255)
    assert page.grey(500) is first
    assert page.grey(1584).shape == (1584, 1224)
    assert pages_of(vector_pdf([LEGAL], page_entries="/Rotate 90"))[0].size == (3300, 2550)


def test_a_vector_pdf_gives_its_boards_and_corners_at_300_dpi():
    first, blank, last = ocr_sudoku.check(vector_pdf([LEGAL, None, OTHER_LEGAL]))
    assert (first.puzzles[0].board, last.puzzles[0].board) == (LEGAL, OTHER_LEGAL)
    assert (blank.page, blank.status) == (2, "no_grid")
    expected = [(300, 300), (1800, 300), (1800, 1800), (300, 1800)]
    assert np.abs(np.subtract(first.puzzles[0].corners, expected)).max() < 15


@pytest.mark.parametrize(
    "entry",
    [
        "/Subtype/Ink/C[0 0 0]/BS<</W 3>>/InkList[[120 105 120 135]]",
        "/Subtype/Widget/FT/Tx/T(r1c1)/V(8)/DA(/F 28 Tf 0 g)",
    ],
    ids=["stylus", "form field"],
)
def test_what_was_filled_into_a_pdf_is_drawn(entry):
    content = vector_pdf(
        [None],
        page_entries=f"/Annots[<</Type/Annot/F 4/Rect[100 100 140 140]{entry}>>]",
        catalog_entries="/AcroForm<</Fields[]/DR<</Font<</F 3 0 R>>>>>>",
    )
    pixels = pages_of(content)[0].grey(792)
    assert np.count_nonzero(pixels[652:692, 100:140] < 100) > 50
    assert np.count_nonzero(pixels == 255) == pytest.approx(pixels.size, abs=600)


def test_threads_can_share_the_pdf_renderer():
    content = vector_pdf([LEGAL])
    with ThreadPoolExecutor(4) as threads:
        first, *rest = threads.map(lambda _: pages_of(content)[0].grey(400), range(12))
    assert all(np.array_equal(first, other) for other in rest)
