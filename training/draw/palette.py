"""The colours of a board."""

from __future__ import annotations

from dataclasses import dataclass

from training.draw import colours
from training.draw.colours import BLACK, WHITE, Colour, against, brightness, distance, mix, shade
from training.draw.dice import Dice


@dataclass(frozen=True)
class Palette:
    floor: Colour
    lit: Colour
    wall: Colour
    line: Colour
    clues: list[tuple[Colour, Colour]]
    """Wall and digit of a clue; more than one where clues change colour as they are met."""


def _floor_and_wall(dice: Dice) -> tuple[Colour, Colour]:
    themes = {"classic": 40, "grey walls": 15, "dark": 17, "dusk": 9, "inverted": 9, "any": 9}
    theme = dice.pick(themes | {"typed": 1.5})
    if dice.hard(0.15):
        theme = dice.choice(["dusk", "dusk", "any", "inverted"])
    if theme == "typed":  # Only what is written on a wall tells it from the floor.
        floor = dice.choice([shade(dice, 200, 290), shade(dice, -10, 60)])
        return floor, floor
    if theme == "dusk":
        floor = shade(dice, 14, 85, 0.7)
        step = dice.uniform(13, 40) * (-1 if brightness(floor) > 35 and dice.chance(0.65) else 1)
        level = brightness(floor) + step
        return floor, mix(
            shade(dice, level, level, 0.7), colours.at_level(floor, level), dice.random()
        )
    if theme == "classic":
        return shade(dice, 175, 310, 0.3), shade(dice, -40, 75, 0.3)
    if theme == "grey walls":
        floor = shade(dice, 215, 290, 0.3)
        return floor, shade(dice, dice.choice([75, 75, 170]), brightness(floor) - 13)
    if theme == "dark":
        floor = shade(dice, 26, dice.choice([70, 165, 165]), 0.5)
        return floor, shade(dice, -25, brightness(floor) * 0.45, 0.3)
    if theme == "inverted":
        floor = shade(dice, -25, 75)
        return floor, shade(dice, brightness(floor) + 45, 320, 0.3)
    floor = colours.anything(dice)
    return floor, against(dice, [floor], 80)


def _lit(dice: Dice, floor: Colour, wall: Colour) -> Colour:
    if dice.hard(0.15):
        saturated = dice.choice([colours.yellow(dice), (255, 255, 0), colours.vivid(dice)])
        if distance(saturated, wall) > 60:
            return saturated
    for _ in range(8 if dice.chance(0.78) else 0):
        light = dice.pick(
            {colours.yellow(dice): 7, (dice.randint(160, 215), 255, dice.randint(110, 190)): 1.5,
             shade(dice, 150, 245, 1): 1.5}
        )  # fmt: skip
        lit = (
            light
            if dice.chance(0.7 if brightness(floor) > 90 else 0.3)
            else mix(floor, light, dice.uniform(0.12, 0.8))
        )
        if distance(lit, wall) > 36:
            return lit
    return floor


def _digit_on(dice: Dice, wall: Colour) -> Colour:
    if dice.chance(0.75):
        return WHITE if brightness(wall) < dice.uniform(85, 160) else BLACK
    return against(dice, [wall], 100)


def screen_palette(dice: Dice) -> Palette:
    floor, wall = _floor_and_wall(dice)
    lit = _lit(dice, floor, wall)
    numbered = against(dice, [floor, lit], 30) if dice.chance(0.12) else wall
    if brightness(floor) > 200 and dice.chance(0.07):
        numbered = shade(dice, brightness(floor) - 90, brightness(floor) - 20, 0.6)
    if dice.hard(0.1):
        numbered = against(dice, [floor, lit], 50)
    if dice.chance(0.06):
        numbered = mix(wall, _digit_on(dice, wall), dice.uniform(0.06, 0.2))
    digit = _digit_on(dice, numbered)
    clues = [(numbered, digit)]
    if dice.chance(0.4):
        green = dice.choice([(40, 190, 70), (0, 128, 0)])
        signal = [colours.RED, green, mix(numbered, digit, dice.uniform(0.28, 0.6))]
        clues += [(numbered, c) for c in signal if distance(c, numbered) > 45 and dice.chance(0.6)]
    if dice.chance(0.14):
        for hue in dice.sample([0.0, 0.33, 0.33, 0.6], 2):
            state = mix(colours.vivid(dice, hue), dice.choice([WHITE, wall]), dice.random() * 0.6)
            clues.append((state, _digit_on(dice, state)))
    if dice.hard(0.2):  # A stylesheet's named colours, whatever they are set on.
        for named in dice.sample([(0, 128, 0), (0, 128, 0), (255, 0, 0), (128, 128, 128)], 2):
            face, ink = (numbered, named) if dice.chance(0.5) else (named, digit)
            clues += [(face, ink)] * (distance(face, ink) > 40 and distance(face, floor) > 30)
    line = dice.choice(
        [wall, against(dice, [floor], 50), mix(floor, wall, dice.uniform(0.15, 0.8))]
    )
    if dice.chance(0.3) and brightness(floor) > 60:
        line = BLACK
    if dice.chance(0.12):
        line = mix(floor, wall, dice.uniform(0.12, 0.35))
    if wall == floor or (distance(line, floor) < 12 and dice.chance(0.7)):
        line = mix(floor, _digit_on(dice, floor), dice.uniform(0.1, 0.5))
    return Palette(floor, lit, wall, line, clues)


def print_palette(dice: Dice, firm: bool = False) -> Palette:
    floor = WHITE if dice.chance(0.85) else shade(dice, 205, 250, 0.8)
    wall = shade(dice, -10, 65, 0.15) if dice.chance(0.75) else shade(dice, 60, 195, 0.4)
    spot = dice.hard(0.15) or (firm and brightness(wall) > 100)
    if spot:
        wall = colours.at_level(colours.vivid(dice), dice.uniform(45, 100))
    digit = WHITE if brightness(wall) < dice.uniform(105, 170) else BLACK
    ink = wall if spot or brightness(wall) < 65 else shade(dice, 0, 60, 0.1)
    line = ink if dice.chance(0.65) else mix(floor, ink, dice.uniform(0.6 if firm else 0.3, 0.9))
    return Palette(
        floor, floor, wall, line, [(wall, mix(digit, wall, max(0, dice.uniform(-0.4, 0.3))))]
    )
