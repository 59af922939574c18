import numpy as np
import pytest

from tilewright.jigsaw.seams.pages.lines import line_evidence
from tilewright.jigsaw.search.frames import PAPER, Prior, plainest_frame

NO_STACKS = np.zeros((0, 2), int)


@pytest.mark.parametrize(
    ("count", "size", "frame"),
    [(209, (72, 180), (11, 19)), (23, (85, 3510), (1, 23)), (30, (900, 40), (30, 1))],
)
def test_a_full_frame_shaped_like_paper_is_the_likeliest(count, size, frame):
    assert plainest_frame(count, Prior(size, *PAPER)) == frame


def test_there_is_a_frame_for_any_pieces():
    for count in (2, 3, 67, 211, 1499):
        for size in ((12, 12), (12, 4000), (4000, 12), (300, 900)):
            rows, cols = plainest_frame(count, Prior(size, *PAPER))
            assert rows * cols >= count


def test_line_pitch_tells_which_row_comes_next(page):
    ink = 1 - page[:900].reshape(6, 150, 6, 120).swapaxes(1, 2).reshape(36, 150, 120) / 255
    beside, above = (t.reshape(6, 6, 6, 6).mean(axis=(1, 3)) for t in line_evidence(ink, NO_STACKS))
    assert beside.diagonal().min() > 2
    assert above.diagonal(1).min() > 2


def test_the_rules_of_a_table_do_not_set_the_pitch(page):
    ruled = page[:900].copy()
    ruled[np.arange(900) % 29 < 3] = 0
    ink = 1 - ruled.reshape(6, 150, 6, 120).swapaxes(1, 2).reshape(36, 150, 120) / 255
    assert line_evidence(ink, NO_STACKS)[1].diagonal(6).mean() > 1.5


def test_noise_has_no_lines():
    ink = np.random.default_rng(0).random((20, 100, 30), np.float32)
    assert not np.any(line_evidence(ink, NO_STACKS))
