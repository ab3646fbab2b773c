"""What coordinators store and archivers read: a table, and the result that follows from it."""
