"""The measure for any kind of picture, which looks at the whole of each piece."""
