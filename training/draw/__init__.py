"""Boards, their surroundings and their photographs, in random styles."""
