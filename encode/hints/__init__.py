"""Hints that teach: the easiest step from a position, with its reason in words.

state      a position as masks, and what plainly follows from it
step       one deduction, its rules and their grades
named      the rules that have names
lookahead  picks a cell where a bulb would fail, and the minimal core that shows it
chain      follows a supposed move, link by link, to what it breaks
story      tells a chain in words
walk       step after step
grade      the hardest kind of step that a puzzle needs
"""
