"""From a layout and its evidence to confidence, `sure` and advice. Nothing here starts a solve."""
