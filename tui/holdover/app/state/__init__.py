"""What the workspace has open and has staged, and what keeps that in step with the disk."""
