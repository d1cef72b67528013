"""The two pretrained models: fetching them once, and running the language model."""
