"""Joining and shortening: parse, propose, solve, word, judge."""
