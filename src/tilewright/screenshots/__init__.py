"""From a screenshot or a photograph of a game to a board that `sliding` or `klotski` can solve."""

from tilewright.screenshots.reader import read
from tilewright.screenshots.screenshot import Screenshot

__all__ = ["Screenshot", "read"]
