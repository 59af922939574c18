"""Finding a board of tiles within a larger picture, such as a screenshot of a game."""
