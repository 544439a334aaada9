"""Blend a model with a later pass of itself, in place. The mean errs less on plain boards."""

import argparse
from pathlib import Path

import onnx
from onnx.numpy_helper import from_array, to_array

from akari.outputs import write_atomically

LATER_SHARE = 0.85


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("later", type=Path)
    args = parser.parse_args()
    model, later = onnx.load(args.model), onnx.load(args.later)
    for ours, theirs in zip(model.graph.initializer, later.graph.initializer, strict=True):
        mean = (1 - LATER_SHARE) * to_array(ours) + LATER_SHARE * to_array(theirs)
        ours.CopyFrom(from_array(mean, ours.name))
    write_atomically(args.model, model.SerializeToString())


if __name__ == "__main__":
    main()
