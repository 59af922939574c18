"""What can be seen in a picture without knowing any puzzle: cuts, lines, lattices and cells."""
