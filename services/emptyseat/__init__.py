"""Bots, checkable deals and crash-proof tables for online card and board games."""
