"""What the board network tells apart: the kinds of board, and the parts of blocks."""

KINDS = ("numbers", "picture", "klotski", "rush")

# A part is its block's height and width, and its own row and column in the block.
EMPTY = (0, 0, 0, 0)
PARTS = [EMPTY] + [
    (height, width, row, col)
    for height, width in [(1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1)]
    for row in range(height)
    for col in range(width)
]

# The index that each part has in a mirror, and after rows and columns are exchanged.
MIRRORED = [PARTS.index((h, w, row, max(w - 1, 0) - col)) for h, w, row, col in PARTS]
TRANSPOSED = [PARTS.index((w, h, col, row)) for h, w, row, col in PARTS]
