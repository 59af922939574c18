"""The generated jigsaws, and the models that are fitted on them."""
