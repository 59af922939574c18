"""Generated scenes of boards, and the two networks that learn from them to read real ones."""
