"""All that students receive: making calls, comparing results and naming mistakes.

The notebook, the book's page and the grader run this same code. It needs NumPy alone, and its
imports are relative because a notebook carries it under another name.
"""
