"""Finding the grid of a sheet: evidence for each line, spacings, and their pairs, ranked."""
