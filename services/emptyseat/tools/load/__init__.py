"""Simulated tables, played through the public API and audited from outside."""
