"""Draws a running app's screen as an image, with each character on its own cell."""

import io
from html import escape
from typing import Any

import resvg_py
from PIL import Image
from rich.cells import split_graphemes
from textual.app import App

WIDTH, HEIGHT, MARGIN = 9, 19, 14
FONTS = "Fira Code, DejaVu Sans Mono, Noto Sans Mono CJK JP, Noto Color Emoji"
FIRST_EMOJI = 0x1F000


def picture(app: App[Any], scale: float = 1.5) -> Image.Image:
    ground, ink = app.current_theme.background, app.current_theme.foreground
    shapes, letters = [], []
    for row, strip in enumerate(app.screen._compositor.render_strips()):
        x, y = MARGIN, MARGIN + row * HEIGHT
        for text, style, _ in strip:
            colour = style.color.get_truecolor().hex if style and style.color else ink
            behind = style.bgcolor.get_truecolor().hex if style and style.bgcolor else ground
            graphemes, cells = split_graphemes(text)
            shapes.append(
                f'<rect x="{x}" y="{y}" width="{cells * WIDTH}" height="{HEIGHT}" fill="{behind}"/>'
            )
            for drawn, height in ((style and style.strike, 10), (style and style.underline, 17)):
                if drawn:
                    letters.append(
                        f'<rect x="{x}" y="{y + height}" width="{cells * WIDTH}" height="1" fill="{colour}"/>'
                    )
            weight = "bold" if style and style.bold else "normal"
            for start, end, size in graphemes:
                if (letter := text[start:end]) != " ":
                    family = "Noto Color Emoji" if ord(letter[0]) > FIRST_EMOJI else FONTS
                    letters.append(
                        f'<text x="{x}" y="{y + 14}" fill="{colour}" font-weight="{weight}" '
                        f'font-family="{family}"'
                        f' opacity="{0.6 if style and style.dim else 1}">{escape(letter)}</text>'
                    )
                x += size * WIDTH
    width, height = app.size.width * WIDTH + 2 * MARGIN, app.size.height * HEIGHT + 2 * MARGIN
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale}" height="{height * scale}"'
        f' viewBox="0 0 {width} {height}" font-size="15"><rect width="100%" height="100%" fill="{ground}"/>'
        f'<g shape-rendering="crispEdges">{"".join(shapes)}</g>{"".join(letters)}</svg>'
    )
    return Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg)))).convert("RGB")
