"""Going through suggestions and findings."""
