"""Which coordinator serves which shard. This knows shard numbers, and no tables."""
