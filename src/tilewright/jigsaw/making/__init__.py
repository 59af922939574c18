"""Cutting a picture into a jigsaw, its key, and scoring a result against that."""
