"""Makes each call in calls.txt, and prints a line with the keys of its result."""

import importlib
import re


def spell(result):
    return "x" + result.hex() if isinstance(result, bytes) else "".join(map(spell, result))


def argument(word):
    if word[0] == "n":
        return int(word[1:])
    value = bytes.fromhex(word[1:])
    return value.decode() if word[0] == "s" else value


with open("calls.txt") as calls:
    for call in calls:
        program, name, *words = call.split()
        function = getattr(importlib.import_module("t" + program), re.sub("([A-Z])", r"_\1", name).lower())
        try:
            print(spell(function(*map(argument, words))))
        except ValueError:
            print()
