"""The form fields of a PDF: have them drawn, and find those whose value still does not show."""

import ctypes
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from pypdfium2 import raw

# Left, top, right and bottom, as shares of the page's width and height.
Box = tuple[float, float, float, float]

# In pixels: the small digits of a poster still leave a trace at this size.
PROOF_SIDE = 1500
# Of a field's width and height. A border is drawn whether or not the value is.
BORDER_SHARE = 0.15
# In grey levels. A fill is flat, and a digit is not.
MIN_TRACE = 24
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_XFA_DIGIT = re.compile(rb"<([\w-]+)\s*>\s*[1-9](?:\.0+)?\s*</")


def start_forms(document: pdfium.PdfDocument) -> None:
    """PDFium draws no field without this.

    `init_forms` would pass over a page that was cut from its form, and log a complaint about XFA.
    """
    config = raw.FPDF_FORMFILLINFO(version=2)
    if handle := raw.FPDFDOC_InitFormFillEnvironment(document, config):
        document.formenv = pdfium.PdfFormEnv(handle, config)


def has_fields(page: pdfium.PdfPage) -> bool:
    """Whether `undrawn_fields` can find anything."""
    return bool(raw.FPDFPage_GetAnnotCount(page) or raw.FPDF_GetXFAPacketCount(page.pdf) > 0)


def undrawn_fields(page: pdfium.PdfPage) -> list[Box]:
    """Where a viewer may show a digit that our rendering lacks."""
    fields = list(_fields(page))
    # An XFA form keeps its values in XML of its own, which this build of PDFium does not draw.
    in_xfa = _xfa_digits(page.pdf)
    if in_xfa and not fields:
        return [(0, 0, 1, 1)] if page.pdf.get_formtype() == raw.FORMTYPE_XFA_FULL else []
    in_xfa -= Counter(name for name, value, _ in fields if value)
    undrawn = [box for name, value, box in fields if not value and name in in_xfa]
    if filled := [box for _, value, box in fields if re.search("[1-9]", value)]:
        drawn = _proof(page, may_draw_forms=True) - _proof(page, may_draw_forms=False)
        for box in filled:
            left, top, right, bottom = np.clip(box, 0, 1) * np.tile(drawn.shape[::-1], 2)
            x, y = BORDER_SHARE * (right - left), BORDER_SHARE * (bottom - top)
            inside = drawn[round(top + y) : round(bottom - y), round(left + x) : round(right - x)]
            if inside.size and np.ptp(inside) < MIN_TRACE:
                undrawn.append(box)
    return undrawn


def _proof(page: pdfium.PdfPage, may_draw_forms: bool) -> NDArray[np.int16]:
    scale = PROOF_SIDE / max(page.get_size())
    with closing(page.render(scale, grayscale=True, may_draw_forms=may_draw_forms)) as bitmap:
        return np.array(bitmap.to_numpy(), np.int16).reshape(bitmap.height, bitmap.width)


def _fields(page: pdfium.PdfPage) -> Iterator[tuple[str, str, Box]]:
    """The name, value and place of each visible field that is no button."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        field, rect = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        try:
            is_widget = raw.FPDFAnnot_GetSubtype(field) == raw.FPDF_ANNOT_WIDGET
            if not is_widget or raw.FPDFAnnot_GetFlags(field) & _UNSEEN:
                continue
            kind = raw.FPDFAnnot_GetFormFieldType(page.formenv, field)
            if raw.FPDF_FORMFIELD_PUSHBUTTON <= kind <= raw.FPDF_FORMFIELD_RADIOBUTTON:
                continue
            name = _text(partial(raw.FPDFAnnot_GetFormFieldName, page.formenv, field))
            value = _text(partial(raw.FPDFAnnot_GetFormFieldValue, page.formenv, field))
            value = value or _text(partial(raw.FPDFAnnot_GetStringValue, field, b"V"))
            raw.FPDFAnnot_GetRect(field, rect)
        finally:
            raw.FPDFPage_CloseAnnot(field)
        place = pdfium.PdfPosConv(page, (0, 0, PROOF_SIDE, PROOF_SIDE, 0)).to_bitmap
        corners = np.array([place(rect.left, rect.top), place(rect.right, rect.bottom)])
        left, top, right, bottom = np.sort(corners, axis=0).ravel() / PROOF_SIDE
        yield re.sub(r".*\.|\[\d+\]", "", name), value.strip(), (left, top, right, bottom)


def _text(get: Callable[..., int]) -> str:
    size = get(None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    get(buffer, size)
    return bytes(buffer)[:-2].decode("utf-16-le", errors="replace")


def _xfa_digits(document: pdfium.PdfDocument) -> Counter[str]:
    """How many fields of each name hold a digit in the form's XFA data."""
    names: Counter[str] = Counter()
    for index in range(raw.FPDF_GetXFAPacketCount(document)):
        size = ctypes.c_ulong()
        raw.FPDF_GetXFAPacketContent(document, index, None, 0, size)
        packet = ctypes.create_string_buffer(size.value)
        raw.FPDF_GetXFAPacketContent(document, index, packet, size.value, size)
        data = packet.raw.partition(b"<xfa:datasets")[2].partition(b"</xfa:datasets")[0]
        names.update(name.decode() for name in _XFA_DIGIT.findall(data))
    return names
