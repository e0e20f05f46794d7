"""Tables in memory, their listeners, and keeping in step with other processes."""
