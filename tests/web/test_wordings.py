"""Every message that the page can meet is worded for it, in each of its languages.

A new code fails here until `js/i18n/library/` words it, or this file says why it needs no words.
"""

import ast
import re
from collections import defaultdict
from pathlib import Path

import tilewright

SOURCES = Path(tilewright.__file__).parent

FILES_THAT_THE_PAGE_NEVER_USES = (
    "cli/",
    "jobs/",
    "core/animations.py",
    "core/cluster.py",
    "core/files.py",
    "core/history.py",
    "core/worksheets.py",
    "jigsaw/cutting.py",
    "jigsaw/keys.py",
    "jigsaw/options.py",
    "jigsaw/scoring.py",
    "klotski/exact/analysis.py",
    "klotski/making/",
    "sliding/drawing.py",
    "sliding/moves.py",
    "sliding/optimal/on_cluster.py",
    "sliding/preparing.py",
    "sliding/worksheet.py",
    "web/server.py",
)
CODES_THAT_NEED_NO_WORDS = {
    "the page words the result's status instead": """
        empty_cells generations_spent memory_limit no_solution odd_pieces out_of_memory
        search_resumes shortest_not_found stopped stopped_comparing stranded_piece time_limit
        too_many_boards try_auto try_longer try_prepare wrong_parity""",
    "only a caller in Python can cause it": """
        already_cut level_not_text no_path_to_animate not_block_puzzle not_board_text
        not_picture_array not_picture_source not_tile_board picture_suffix unreadable_folder
        wrong_keyword""",
    "it is about an option that the page never sets": """
        expected_code expected_corners expected_gnome expected_rushhour expected_shapes
        expected_pieces
        expected_word genetic_option length_needs_walk no_time not_for_cluster not_for_screenshot
        not_in_textbook unknown_encoding wrong_format""",
    "it is about moves, which the page checks itself": """
        not_block_moves not_move not_path path_not_in_metric piece_blocked piece_not_there""",
    "the page's requests are well formed": """
        beyond_longest_shuffle moves_with_method not_lengths too_few_found too_few_levels
        too_few_shuffles too_large_to_grade
        bad_field bad_pin drops_miscounted foreign_host foreign_origin layout_lacks_pieces
        no_files not_blank pin_needs_mirror pin_needs_rotate pin_outside
        pinned_twice pins_need_frame pins_not_list pins_share_cell pins_with_pictures row_misfits
        tables_differ""",
    "it only wraps other words": "option other",
}
EXCUSED = set(" ".join(CODES_THAT_NEED_NO_WORDS.values()).split())


def read_messages():
    """For each code, the calls that make it."""
    calls = defaultdict(list)
    for path in SOURCES.rglob("*.py"):
        if path.relative_to(SOURCES).as_posix().startswith(FILES_THAT_THE_PAGE_NEVER_USES):
            continue
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(func=ast.Name(name), args=[ast.Constant(str(code)), _]):
                    if name.endswith(("Message", "Error")):
                        calls[code].append(node)
    return calls


def read_wordings():
    paths = (SOURCES / "web/static/js/i18n/library").glob("*.js")
    scripts = "".join(path.read_text(encoding="utf-8") for path in paths)
    entries = re.findall(r"^  (\w+): (\[.*?\]),$", scripts, re.MULTILINE | re.DOTALL)
    return {code: ast.literal_eval(wordings) for code, wordings in entries}


MESSAGES, WORDINGS = read_messages(), read_wordings()


def test_every_code_that_the_page_can_meet_is_worded_and_no_other():
    assert WORDINGS.keys() == MESSAGES.keys() - EXCUSED


def test_every_wording_is_in_both_scripts_and_has_only_blanks_that_are_filled():
    for code, (english, *chinese) in WORDINGS.items():
        assert [bool(words) and not words.isascii() for words in chinese] == [True, True], code
        blanks = set(re.findall(r"{(\w+)}", "".join([english, *chinese])))
        for call in MESSAGES[code]:
            values = {keyword.arg for keyword in call.keywords}
            assert blanks <= values or None in values, code


def test_the_librarys_own_english_is_shown_only_where_it_names_no_option():
    for code, (english, *_) in WORDINGS.items():
        templates = "".join(ast.unparse(call.args[1]) for call in MESSAGES[code])
        assert english or not re.search(r"`\w+(=[^`]+)?`|:option}", templates), code
