"""From a table of costs to a layout. Nothing here sees a pixel."""
