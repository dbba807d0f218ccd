"""The HTTP service and its page. Needs the `server` extra."""
