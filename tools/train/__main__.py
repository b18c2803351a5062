"""Fits the engine's network to samples. A run that was stopped goes on if it is given again."""

from argparse import ArgumentParser
from pathlib import Path

import torch

from .export import export
from .fit import Plan, describe, fit, mean_losses
from .model import Network
from .restore import restore
from .samples import Samples


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.train", description=__doc__)
    parser.add_argument("samples", type=Path, help="the folder that `tune samples` filled")
    parser.add_argument("output", type=Path, help="the weights; a checkpoint is kept beside them")
    parser.add_argument("--start", type=Path, help="the weights to go on from")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--batch-size", type=int, default=256)
    parser.add_argument("--rate", type=float, default=0.015, help="it falls from this to nothing")
    parser.add_argument("--decay", type=float, default=0.05, help="of the tables' weights")
    parser.add_argument("--policy-weight", type=float, default=0.2, help="the value's is 1")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    samples, held = (Samples(options.samples, it, options.batch_size) for it in ("fit", "held"))
    if not (samples and held):
        parser.error(f"{options.samples} has too few samples")
    torch.manual_seed(options.seed)
    # The moments of rare patterns fade into numbers that the processor is slow with.
    torch.set_flush_denormal(True)
    network = restore(options.start.read_bytes(), samples) if options.start else Network()
    before = mean_losses(held, network if options.start else None)
    print(f"Held out, by the patterns or the weights at the start: {describe(before)}", flush=True)
    plan = Plan(options.epochs, options.rate, options.decay, options.policy_weight, options.seed)
    fit(network, samples, held, plan, options.output.with_suffix(".checkpoint"))
    options.output.write_bytes(export(network))


main()
