"""What words mean and what they refer to."""
