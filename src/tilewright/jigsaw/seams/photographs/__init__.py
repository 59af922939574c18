"""The seam measures for photographs: forecasts of what lies beyond each edge."""
