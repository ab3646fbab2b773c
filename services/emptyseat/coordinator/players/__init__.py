"""What is kept about players and not tables: quick match and invite codes."""
