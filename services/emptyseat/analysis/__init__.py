"""Puts a record's turns to the bots: to check the moves that they made, or to review anyone's."""
