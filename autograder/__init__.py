"""Centroid's autograder. Empty on purpose: the process that runs student code imports it."""
