"""The genetic search. `evolution` runs it, and says which module does what."""
