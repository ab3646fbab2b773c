"""What is kept about players and not tables: quick match, invite codes and adaptive form."""
