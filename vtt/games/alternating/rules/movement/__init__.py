"""A16, A18, A19, A25: moving, reserves and transports."""
