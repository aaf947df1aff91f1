"""Files that Pillow's `save` does not write by itself."""

import io
import struct
import zlib

from PIL import Image

from drawing import rows_of


def encode(image, kind, **settings):
    Image.init()
    buffer = io.BytesIO()
    image.save(buffer, kind, **settings)
    return buffer.getvalue()


def encode_pages(images, kind, **settings):
    return encode(images[0], kind, save_all=True, append_images=images[1:], **settings)


def deep_ppm(grey, white):
    """Colour of more than 8 bits, as SANE writes it."""
    height, width = grey.shape
    header = f"P6\n# SANE data follows\n{width} {height}\n{white}\n"
    return header.encode() + grey.repeat(3).astype(">u2").tobytes()


def png_that_declares(width, height):
    content = bytearray(encode(Image.new("L", (8, 8)), "PNG"))
    content[16:24] = struct.pack(">II", width, height)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    return bytes(content)


def jpeg_that_declares(width, height, **settings):
    content = bytearray(encode(Image.new("RGB", (8, 8)), "JPEG", **settings))
    frame = content.index(b"\xff\xc2" if settings.get("progressive") else b"\xff\xc0")
    content[frame + 5 : frame + 9] = struct.pack(">HH", height, width)
    return bytes(content)


def vector_pdf(
    boards, size=(612, 792), page_entries="", catalog_entries="", trailer_entries="", streams=()
):
    """A page for each board, in lines and text. The grid spans x 72 to 432 and y 360 to 720.

    `streams` are pairs of entries and content, numbered on from the last page: 6 after one page.
    """
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog_entries}>>",
        "",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for board in boards:
        drawing = _grid_operators(board) if board else ""
        objects.append(f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream")
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {size[0]} {size[1]}]{page_entries}"
            f"/Contents {len(objects)} 0 R/Resources<</Font<</F 3 0 R>>>>>>"
        )
    objects += [
        f"<<{keys}/Length {len(text)}>>\nstream\n{text}\nendstream" for keys, text in streams
    ]
    kids = " ".join(f"{5 + 2 * page} 0 R" for page in range(len(boards)))
    objects[1] = f"<</Type/Pages/Count {len(boards)}/Kids[{kids}]>>"
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    count = len(objects) + 1
    trailer = f"trailer\n<</Size {count}/Root 1 0 R{trailer_entries}>>\nstartxref\n{len(body)}"
    return f"{body}xref\n0 {count}\n{table}{trailer}\n%%EOF\n".encode()


def locked_pdf():
    """The empty password, which a reader tries by itself, does not match these keys."""
    keys = f"/O<{'ab' * 32}>/U<{'cd' * 32}>"
    entries = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4{keys}>>/ID[<{'01' * 16}><{'01' * 16}>]"
    return vector_pdf([None], trailer_entries=entries)


def _grid_operators(board):
    operators = []
    for line in range(10):
        x, y, width = 72 + 40 * line, 360 + 40 * line, 0.5 if line % 3 else 2
        operators.append(f"{width} w {x} 360 m {x} 720 l 72 {y} m 432 {y} l S")
    for row, values in enumerate(rows_of(board)):
        for column, value in enumerate(values):
            if value != ".":
                operators.append(
                    f"BT /F 28 Tf {84 + 40 * column} {690 - 40 * row} Td ({value}) Tj ET"
                )
    return "\n".join(operators)
