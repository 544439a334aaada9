"""Puzzles set on paper, as vectors and real text.

shapes  the few things that a page is made of
boards  the shapes of one board, blank or with its answer
layout  from puzzles to pages: title, rules, captions, answers and page numbers
fonts   the typeface, and an installed one for a title in another script
to_pdf  pages as a PDF
to_svg  pages as one SVG
"""
