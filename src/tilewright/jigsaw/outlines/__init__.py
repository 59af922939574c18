"""The geometry of interlocking pieces: their corners and sides, and how those fit together."""
