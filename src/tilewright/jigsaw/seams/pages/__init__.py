"""The seam measure for print, cut or shredded: strokes, tones, lines and margins."""
