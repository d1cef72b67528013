"""The pretrained models: fetching and converting them once, and running them."""
