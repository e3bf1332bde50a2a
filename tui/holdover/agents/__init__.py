"""What differs from client to client."""
