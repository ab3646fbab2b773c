"""What card games share: the pack, tricks and what they reveal, and checks of a view."""
