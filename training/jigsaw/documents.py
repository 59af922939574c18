"""A window on a long page of text. Its matter is ragged, and mostly runs off the bottom."""

from itertools import pairwise

import numpy as np

from training.jigsaw.canvas import Canvas

_BLOCKS = 4 * ["text"] + 3 * ["heading", "list"] + 2 * ["code"] + ["table", "rule", "photograph"]


def document(stock, rng, size):
    is_dark, (width, height) = rng.random() < 0.15, size
    ground = rng.integers(10, 50) if is_dark else rng.choice([255, 255, 255, 250, 242])
    canvas = Canvas(stock, rng, size, (int(ground),) * 3)
    page = _Page(canvas, is_dark)
    top = page.header(width) if canvas.chance(0.5) else 0
    left, right = page.side_bar(top, size) if canvas.chance(0.4) else (0, width)
    margin = canvas.between(6, 45)
    spare = max(right - left - canvas.between(480, 1100), 0) * canvas.chance(0.5)
    indent = spare * rng.choice([0, 0.5])
    left, right = left + margin + indent, right - margin - spare + indent
    y = top + canvas.between(8, 50)
    if top == 0 and canvas.chance(0.2):  # It was scrolled.
        y = -canvas.between(0, 60)
    else:
        y = page.heading(left, y, right, rng.uniform(1.6, 2.8))
    end = height * (rng.uniform(0.35, 0.9) if canvas.chance(0.25) else 1)
    while y < end:
        y = getattr(page, rng.choice(_BLOCKS))(left, y, right) + page.size * rng.uniform(0.6, 1.8)
    if end < height and canvas.chance(0.6):
        page.text(left, page.rule(left, y, right) + page.size, right, lines=1)
    return canvas.image


class _Page:
    """Each block takes its left, top and right, and returns its bottom."""

    def __init__(self, canvas, is_dark):
        self.canvas, self.rng, self.size = canvas, canvas.rng, canvas.between(11, 20)
        self.pitch = self.size * self.rng.uniform(1.15, 1.7)
        inks = [canvas.colour(0, 50), canvas.colour(0, 190), canvas.colour(228, 250)]
        self.ink, self.link, self.shade = (tuple(abs(255 * is_dark - np.array(i))) for i in inks)
        self.is_ruled, self.is_bold = canvas.chance(0.4), canvas.chance(0.7)

    def header(self, width):
        canvas, inset = self.canvas, self.rng.choice([0, 0, 8])
        bottom, is_bright = canvas.between(32, 90), canvas.chance(0.5)
        fill, ink = (canvas.colour(20, 170), "white") if is_bright else (self.shade, self.ink)
        box = inset, inset, width - 1 - inset, bottom
        canvas.pen.rectangle(box, fill if is_bright or canvas.chance(0.6) else None, self.link)
        middle, x = (bottom + inset) / 2, canvas.between(14, 50)
        canvas.pen.circle((x + 10, middle), bottom / 5, canvas.colour())
        x = self.rng.choice([x + 40, 0.4 * width])
        canvas.line(x, middle - 0.7 * self.size, 0.25 * width, self.size + 2, ink, self.is_bold)
        for place in range(canvas.between(0, 5)):
            canvas.label(width - 50 - 90 * place, middle, self.size, ink, anchor="mm")
        return bottom

    def side_bar(self, top, size):
        canvas, (width, height) = self.canvas, size
        bar = int(width * self.rng.uniform(0.14, 0.3))
        x = 0 if canvas.chance(0.88) else width - bar
        is_bright = canvas.chance(0.25)
        fill, ink = (canvas.colour(30, 110), "white") if is_bright else (self.shade, self.link)
        canvas.pen.rectangle((x, top, x + bar, height), fill if canvas.chance(0.85) else None)
        pitch, end = self.size * self.rng.uniform(1.4, 2.4), height * self.rng.uniform(0.4, 1.8)
        for row, y in enumerate(np.arange(top + 16, min(end, height), pitch)):
            is_title = row == 0 or canvas.chance(0.12)
            length = (bar - 24) * self.rng.uniform(0.5, 1)
            canvas.line(x + 14, int(y), length, self.size + 3 * is_title, ink, is_title)
        return (bar, width) if x == 0 else (0, x)

    def heading(self, left, y, right, scale=1.35):
        size, length = int(self.size * scale), (right - left) * self.rng.uniform(0.3, 0.95)
        ink = self.ink if self.canvas.chance(0.7) else self.link
        self.canvas.line(left, int(y), length, size, ink, self.is_bold)
        y += 1.5 * size
        return self.rule(left, y, right) + self.size if self.is_ruled else y

    def text(self, left, y, right, lines=None):
        lines = lines or self.canvas.between(1, 8)
        right = right if self.canvas.chance(0.8) else min(right, left + 38 * self.size)
        for row in range(lines):
            length = (right - left) * (self.rng.uniform(0.15, 1) if row == lines - 1 else 1)
            self.canvas.line(left, int(y + row * self.pitch), length, self.size, self.ink)
        return y + lines * self.pitch

    def list(self, left, y, right):
        canvas, size, depth = self.canvas, self.size, 0
        ink, pitch = self.link if canvas.chance(0.6) else self.ink, size * self.rng.uniform(1.3, 2)
        longest, has_bullets = min(right - left, size * canvas.between(12, 60)), canvas.chance(0.7)
        for _ in range(canvas.between(2, 25)):
            x = left + size * (1 + 2 * depth)
            if has_bullets:
                canvas.pen.circle((x, y + 0.65 * size), size / 6, self.ink)
            canvas.line(x + size, int(y), longest * self.rng.uniform(0.3, 0.9), size, ink)
            y, depth = y + pitch, np.clip(depth + self.rng.choice([-1, 0, 0, 0, 1]), 0, 3)
        return y

    def code(self, left, y, right):
        canvas, lines = self.canvas, self.canvas.between(1, 12)
        bottom = y + lines * self.pitch + 1.5 * self.size
        outline = "silver" if canvas.chance(0.4) else None
        canvas.pen.rounded_rectangle((left, y, right, bottom), 4, self.shade, outline)
        for row in range(lines):
            x = left + self.size * (1 + 2 * canvas.between(0, min(row + 1, 3)))
            ink = self.ink if canvas.chance(0.6) else self.link
            length = min(right - x, self.size * canvas.between(0, 40))
            canvas.line(x, int(y + 0.7 * self.size + row * self.pitch), length, self.size, ink)
        return bottom

    def table(self, left, y, right):
        walls = left + (right - left) * np.cumsum([0, *self.rng.dirichlet([4] * 3)])
        for row in range(self.canvas.between(2, 8)):
            for start, end in pairwise(walls):
                fill = None if row else self.shade
                self.canvas.pen.rectangle((start, y, end, y + 2 * self.size), fill, "silver")
                length = (end - start - 12) * self.rng.uniform(0.4, 1)
                self.canvas.line(start + 6, int(y + 0.4 * self.size), length, self.size, self.ink)
            y += 2 * self.size
        return y

    def rule(self, left, y, right):
        self.canvas.pen.line((left, y, right, y), "silver")
        return y

    def photograph(self, left, y, right):
        bottom = y + self.canvas.between(80, 300)
        self.canvas.photograph((left, y, left + (right - left) * self.rng.uniform(0.3, 1), bottom))
        return bottom
