"""A simulated class, and a course that grades it from download to report."""
