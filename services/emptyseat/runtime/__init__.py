"""What every service has: JSON logs, probes and metrics, and a drain on SIGTERM."""
