"""Fits a network to samples, on a GPU if there is one. A run that was stopped goes on if it is
given again."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import torch

from .average import average
from .courses import NetworkCourse, TeacherCourse
from .export import export
from .fit import Course, Plan, describe, fit, mean_losses
from .model import Network
from .restore import restore
from .samples import Samples
from .teacher import Teacher, load_teacher, save_teacher

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def arguments() -> ArgumentParser:
    parser = ArgumentParser(prog="python -m tools.train", description=__doc__)
    commands = parser.add_subparsers(required=True)
    network = commands.add_parser("network", help="fits the engine's network")
    teacher = commands.add_parser("teacher", help="fits a teacher for it")
    for command in network, teacher:
        command.add_argument("samples", type=Path, help="the folder that `tune samples` filled")
        command.add_argument("output", type=Path, help="a checkpoint is kept beside it")
        command.add_argument("--epochs", type=int, default=3)
        command.add_argument("--batch-size", type=int, default=256)
        command.add_argument("--rate", type=float, help="it falls from this to nothing")
        command.add_argument("--decay", type=float, help="of the tables or the kernels")
        command.add_argument("--policy-weight", type=float, default=0.2, help="the value's is 1")
        command.add_argument("--seed", type=int, default=0)
    network.add_argument("--start", type=Path, help="the weights to go on from")
    network.add_argument("--halfway", action="store_true", help="write the mean with the start")
    network.add_argument("--teacher", type=Path, help="learn from it, and from the variations too")
    network.set_defaults(run=fit_network, rate=0.015, decay=0.05)
    teacher.add_argument("--blocks", type=int, default=8)
    teacher.add_argument("--width", type=int, default=128)
    teacher.set_defaults(run=fit_teacher, rate=0.002, decay=0.1)
    return parser


def read(options: Namespace, *parts: str) -> Samples:
    samples = Samples(options.samples, list(parts), options.batch_size, DEVICE)
    if not samples:
        raise SystemExit(f"{options.samples} has too few samples")
    return samples


def take(course: Course, samples: Samples, options: Namespace, plan: Plan) -> None:
    held = read(options, "held")
    print(f"Held out, at the start: {describe(mean_losses(course, held))}", flush=True)
    fit(course, samples, held, plan, options.output.with_suffix(".checkpoint"))


def fit_network(options: Namespace, plan: Plan) -> None:
    if options.halfway and not options.start:
        raise SystemExit("--halfway needs --start")
    teacher = load_teacher(options.teacher).to(DEVICE) if options.teacher else None
    samples = read(options, "fit", "varied") if teacher else read(options, "fit")
    network = restore(options.start.read_bytes(), samples) if options.start else Network()
    take(NetworkCourse(network.to(DEVICE), teacher, plan), samples, options, plan)
    weights = export(network)
    if options.halfway:
        weights = average(options.start.read_bytes(), weights)
    options.output.write_bytes(weights)


def fit_teacher(options: Namespace, plan: Plan) -> None:
    teacher = Teacher(options.blocks, options.width).to(DEVICE)
    take(TeacherCourse(teacher, plan), read(options, "fit"), options, plan)
    save_teacher(teacher, options.output)


def main() -> None:
    options = arguments().parse_args()
    torch.manual_seed(options.seed)
    torch.backends.cudnn.benchmark = True
    torch.set_float32_matmul_precision("high")
    # The moments of rare patterns fade into numbers that the processor is slow with.
    torch.set_flush_denormal(True)
    plan = Plan(options.epochs, options.rate, options.decay, options.policy_weight, options.seed)
    options.run(options, plan)


main()
