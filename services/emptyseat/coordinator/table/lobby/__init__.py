"""A table before its first deal: how it is created, its seats, and the rules of its lobby."""
