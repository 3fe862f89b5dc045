"""Bands of shapes as a picture, for a format that cannot hold the shapes themselves."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from orprogram.formats.reports.shapes import COLOURS, Band, Box, Line, Polygon, Shape, Text
from orprogram.formats.reports.typeface import font_file, printable

_PIXELS_IN_A_POINT = 3
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


@cache
def _font(size: float, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), size * _PIXELS_IN_A_POINT)


def _draw(pen: ImageDraw.ImageDraw, shape: Shape, top: float) -> None:
    def at(x: float, y: float) -> tuple[int, int]:
        return round(x * _PIXELS_IN_A_POINT), round((top + y) * _PIXELS_IN_A_POINT)

    colour = f"#{COLOURS[shape.paint]}"
    match shape:
        case Box():
            left, right = sorted((shape.x, shape.x + shape.width))
            corners = (at(left, shape.y), at(right, shape.y + shape.height))
            pen.rounded_rectangle(corners, round(shape.radius * _PIXELS_IN_A_POINT), colour)
        case Polygon():
            pen.polygon([at(x, y) for x, y in shape.points], colour)
        case Line():
            weight = max(round(shape.weight * _PIXELS_IN_A_POINT), 1)
            pen.line([at(shape.x1, shape.y1), at(shape.x2, shape.y2)], colour, weight)
        case Text():
            face = _font(shape.size, shape.bold)
            pen.text(at(shape.x, shape.y), printable(shape.text), colour, face, _ANCHORS[shape.anchor])


def to_png(bands: list[Band], width: float) -> bytes:
    height = sum(band.height for band in bands)
    image = Image.new("RGB", (round(width * _PIXELS_IN_A_POINT), round(height * _PIXELS_IN_A_POINT)), "white")
    pen, top, output = ImageDraw.Draw(image), 0.0, BytesIO()
    for band in bands:
        for shape in band.shapes:
            _draw(pen, shape, top)
        top += band.height
    image.save(output, "PNG")
    return output.getvalue()
