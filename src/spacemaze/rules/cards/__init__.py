"""What cards do, and how they are aimed."""
