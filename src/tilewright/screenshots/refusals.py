"""Why a picture gave no board."""

from tilewright.core.errors import InputError

NOT_FOUND = ("no_puzzle", "numbers_only", "no_gap")


def no_puzzle() -> InputError:
    return InputError(
        "no_puzzle",
        "found no whole puzzle here; if there is one, say where with `box` or `corners` "
        "(for sliding tiles, add `rows` and `cols`), or type the board instead",
    )


def numbers_only() -> InputError:
    return InputError(
        "numbers_only",
        "these cells do not read as the numbers of a whole sliding puzzle; if they are, type them "
        'instead, row by row with 0 for the gap, as in "1 2 3/4 0 6/7 5 8"',
    )
