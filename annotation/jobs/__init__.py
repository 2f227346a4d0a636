"""Background work. The Job table is the queue."""
