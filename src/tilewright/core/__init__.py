"""What the three puzzles share. Private: its names may change in any release."""
