"""Weights, word tables and pictures that ship with Copyfuse."""
