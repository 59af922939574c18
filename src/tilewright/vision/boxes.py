"""Upright rectangles in a picture, as x, y, width and height."""

Box = tuple[int, int, int, int]


def shared_area(first: Box, second: Box) -> int:
    width, height = (
        min(first[axis] + first[axis + 2], second[axis] + second[axis + 2])
        - max(first[axis], second[axis])
        for axis in (0, 1)
    )
    return max(width, 0) * max(height, 0)


def box_corners(box: Box) -> tuple[tuple[int, int], ...]:
    """Return the corners, clockwise from the top left."""
    x, y, width, height = box
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)
