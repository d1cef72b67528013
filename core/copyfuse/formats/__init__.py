"""Reading and writing the files that editors bring and take away."""
