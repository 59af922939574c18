"""The page words the library's messages from the catalogue, and never names an option."""

import ast
import re

import pytest

from tests.test_codes import SECTIONS, message_calls
from tilewright import TilewrightError, klotski, sliding
from tilewright.core.catalogue import entries
from tilewright.core.errors import message_of

FILES_THAT_THE_PAGE_NEVER_USES = ("cli/*", "jobs/*", "making/*", "core/cluster.py", "web/server.py")
# They name options, so they would need the page's own words if it could meet them.
CODES_THAT_THE_PAGE_NEVER_SHOWS = {
    "the page words the result's status instead": """
        empty_cells odd_pieces shortest_not_found try_auto try_longer try_prepare""",
    "only a caller in Python can cause it": "already_cut bad_measure too_many_for_measure",
    "it is about an option that the page never sets": """
        bad_area bad_pictures bad_roll genetic_option guide_without_table keep_without_area
        box_and_corners goal_of_picture no_cooling not_for_cluster
        not_for_screenshot not_positive reference_with_pictures unknown_encoding wrong_format""",
    "the page's requests are well formed": """
        moves_with_method not_blank not_corners not_lengths pin_needs_mirror pin_needs_rotate
        pins_with_pictures too_few_found too_few_levels too_few_shuffles too_large_to_grade""",
    "it is only the name of an option": "option",
}
EXCUSED = set(" ".join(CODES_THAT_THE_PAGE_NEVER_SHOWS.values()).split())
OPTION = re.compile(r"`\w+(=[^`]+)?`|:option}")


def test_a_message_that_names_an_option_has_other_words_on_the_page():
    naming = {
        code
        for package in SECTIONS
        for code, call in message_calls(package, FILES_THAT_THE_PAGE_NEVER_USES)
        if OPTION.search(ast.unparse(call.args[1]))
    }
    own = {code: entry["page"] for code, entry in entries().items() if "page" in entry}
    assert naming - own.keys() == EXCUSED
    assert not OPTION.search(str(own))


def test_the_page_and_python_word_a_refusal_alike(player):
    refusals = []
    for read, text in [
        (sliding.Board.parse, "1 2 3/4 7 6/7 8 0"),
        (sliding.Board.parse, "1 2 3/4 0"),
        (sliding.Board.parse, '{"rows": 1, "cols": 2, "tiles": [1, 0], "version": 9}'),
        (sliding.Board.parse, '{"rows":\n[1,'),
        (klotski.Board.parse, '{"rows": ["A."], "goal": 3}'),
        (klotski.Board.parse, '{"rows": ["A."], "gaol": "{x} $& `y`"}'),
        (klotski.Board.parse, "A./..\ngoal:\nZ./.."),
        (klotski.Board.parse, "A" * 1500 + "/.."),
    ]:
        with pytest.raises(TilewrightError) as refused:
            read(text)
        refusals.append(message_of(refused.value).at("{a} $&.txt, line 3"))
    player.visit("restore")
    word = "({ worded }, [all, language]) => all.map((said) => worded(said, language))"
    for language in ("zh-Hans", "zh-Hant"):
        words = player.call("i18n/library", word, [[each.to_dict() for each in refusals], language])
        python = [each.worded(language=language) for each in refusals]
        assert words == python
