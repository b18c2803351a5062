"""Run by `build-aux/check-trainer`, which names the built `tune` in the variable TUNE."""

import copy
import os
import re
import subprocess
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path
from unittest import mock

import torch

from .export import export
from .fit import Plan, fit, mean_losses
from .model import SAFE_FEATURES, Network
from .restore import restore
from .rows import row_sums
from .samples import Samples

PLAN = Plan(epochs=12, rate=0.02, decay=0.05, policy_weight=0.2, seed=0)


def tune(*arguments):
    return subprocess.check_output([os.environ["TUNE"], *map(str, arguments)], text=True)


class Rows(unittest.TestCase):
    def test_sums_and_their_gradient_are_pytorchs_own(self):
        torch.manual_seed(0)
        rows, indices = torch.randn(9, 4, requires_grad=True), torch.randint(8, (5, 30))
        weights = torch.randn(30, 4)
        ours, theirs = row_sums(rows, indices.int().numpy()), rows[indices].sum(dim=0)
        torch.testing.assert_close(ours, theirs)
        gradients = (torch.autograd.grad(it, rows, weights)[0][1:] for it in (ours, theirs))
        torch.testing.assert_close(*gradients)


class Training(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        # One pair in 61 is held out, so these lines put a game of every rule there.
        played = cls.folder / "played.txt"
        rules = "freestyle,renju,standard,caro"
        tune(
            "play",
            played,
            "--pairs=4",
            "--settings=nodes=300,build=light",
            "--rules",
            rules,
            "--sizes=12",
        )
        cls.games = cls.folder / "games.txt"
        cls.games.write_text(played.read_text() * 46)
        tune("samples", cls.folder, cls.games)
        cls.held = Samples(cls.folder, "held", 32)
        torch.manual_seed(0)
        cls.untrained = Network()
        cls.network = cls.fitted("whole")

    @classmethod
    def fitted(cls, name, plan=PLAN):
        network = copy.deepcopy(cls.untrained)
        fit(network, cls.held, cls.held, plan, cls.folder / name)
        return network

    def test_fitting_lowers_both_losses(self):
        before, after = (mean_losses(self.held, it) for it in (None, self.network))
        self.assertTrue((after < 0.7 * before).all(), f"{before} to {after}")

    def test_the_engine_judges_as_the_trainer_does(self):
        weights = self.folder / "weights.bin"
        weights.write_bytes(export(self.network))
        said = tune("losses", self.games, f"--settings=weights={weights}")
        engine = torch.tensor([float(it) for it in re.findall(r"[\d.]+", said)])
        everything = Samples(self.folder, "held", len(self.held.by_size[12]))
        torch.testing.assert_close(
            engine, mean_losses(everything, self.network), rtol=0.03, atol=3e-4
        )

    def test_restored_weights_are_exported_as_they_were_and_go_on_learning(self):
        weights = Path("src/core/engine/eval/network/weights.bin").read_bytes()
        network = restore(weights, self.held)
        self.assertEqual(export(network), weights)
        before = mean_losses(self.held, network)
        fit(network, self.held, self.held, replace(PLAN, epochs=2), self.folder / "restored")
        self.assertTrue((mean_losses(self.held, network) < before).all())

    def test_features_beyond_the_engines_range_are_drawn_back(self):
        network, batch = copy.deepcopy(self.network), next(self.held.batches([0]))
        # Far below zero a feature is off, so no other loss can reach it.
        network.lines.base[:, 0] = SAFE_FEATURES[0] / 3
        _, before = network(batch)
        fit(network, self.held, self.held, replace(PLAN, epochs=4), self.folder / "strained")
        _, after = network(batch)
        self.assertLess(after, 0.8 * before)

    def test_a_fit_taken_up_from_its_checkpoint_ends_with_the_same_weights(self):
        plan = replace(PLAN, epochs=2)
        in_second_epoch = [torch.zeros(3), KeyboardInterrupt]
        with (
            mock.patch("tools.train.fit.mean_losses", side_effect=in_second_epoch),
            self.assertRaises(KeyboardInterrupt),
        ):
            self.fitted("stopped", plan)
        resumed, unbroken = self.fitted("stopped", plan), self.fitted("unbroken", plan)
        self.assertEqual(export(resumed), export(unbroken))
