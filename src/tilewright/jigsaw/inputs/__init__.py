"""From a sheet, a folder or a ZIP to pieces, with the grid found where it is not given."""
