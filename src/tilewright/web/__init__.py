"""The server behind `tilewright play`, and the page in static/. Only its routes are public."""
