"""SVG pictures of a match, and of a bot's choice."""
