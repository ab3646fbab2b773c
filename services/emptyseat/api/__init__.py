"""The JSON that crosses our borders: HTTP bodies, a seat's messages and the bot protocol."""
