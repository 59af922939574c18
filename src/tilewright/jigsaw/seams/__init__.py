"""Seam measures: each turns pieces into a table of costs."""
