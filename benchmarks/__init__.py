"""The programs behind every figure in the manual. Run them with `./dev bench`."""
