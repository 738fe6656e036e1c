"""Causes put into words, as a teacher would say them."""
