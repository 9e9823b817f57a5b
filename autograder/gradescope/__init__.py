"""An autograder for Gradescope: `archive` writes the zip, and `container` runs there."""
