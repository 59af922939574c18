"""The table of what each seam costs. Seam measures fill it in, and searches read it."""
