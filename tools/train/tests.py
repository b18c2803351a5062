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

from . import dense, sparse
from .average import average
from .courses import NetworkCourse, TeacherCourse
from .export import export
from .fit import Plan, fit, mean_losses
from .model import SAFE_FEATURES, Network
from .restore import restore
from .samples import Samples, batch_of
from .symmetry import SYMMETRIES, turned
from .teacher import Teacher, load_teacher, save_teacher

PLAN = Plan(epochs=12, rate=0.02, decay=0.05, policy_weight=0.2, seed=0)
BUILT_IN = Path("src/core/engine/eval/network/weights.bin")


def tune(*arguments):
    return subprocess.check_output([os.environ["TUNE"], *map(str, arguments)], text=True)


def main_losses(network, samples):
    losses = mean_losses(NetworkCourse(network, None, PLAN), samples)
    return torch.stack([losses[name] for name in ("value", "policy", "doubts")])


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
        cls.held = Samples(cls.folder, ["held"], 32, "cpu")
        torch.manual_seed(0)
        cls.untrained = Network()
        cls.network = cls.fitted("whole")

    @classmethod
    def fitted(cls, name, plan=PLAN, start=None, teacher=None):
        network = copy.deepcopy(start or cls.untrained)
        fit(NetworkCourse(network, teacher, plan), cls.held, cls.held, plan, cls.folder / name)
        return network

    def test_fitting_lowers_each_loss(self):
        before, after = (main_losses(it, self.held) for it in (self.untrained, self.network))
        self.assertTrue((after < 0.7 * before).all(), f"{before} to {after}")

    def test_the_engine_judges_as_the_trainer_does(self):
        weights = self.folder / "weights.bin"
        weights.write_bytes(export(self.network))
        said = tune("losses", self.games, f"--settings=weights={weights}")
        engine = torch.tensor([float(it) for it in re.findall(r"[\d.]+", said)])
        everything = Samples(self.folder, ["held"], len(self.held.files[0]), "cpu")
        trainer = main_losses(self.network, everything)
        torch.testing.assert_close(engine, trainer, rtol=0.03, atol=3e-4)

    def test_restored_weights_are_exported_as_they_were_and_go_on_learning(self):
        network = restore(BUILT_IN.read_bytes(), self.held)
        self.assertEqual(export(network), BUILT_IN.read_bytes())
        later = self.fitted("restored", replace(PLAN, epochs=2), start=network)
        self.assertTrue((main_losses(later, self.held) < main_losses(network, self.held)).all())

    def test_an_average_lies_halfway_in_each_kind_of_number(self):
        ends = BUILT_IN.read_bytes(), export(self.network)
        first, second, mean = (restore(it, self.held) for it in (*ends, average(*ends)))
        for name in "tables.points.base", "tables.lines.base", "second.weight":
            due = (first.state_dict()[name] + second.state_dict()[name]) / 2
            torch.testing.assert_close(mean.state_dict()[name], due, rtol=0, atol=0.02)

    def test_a_fit_taken_up_from_its_checkpoint_ends_with_the_same_weights(self):
        plan = replace(PLAN, epochs=2)
        with (
            mock.patch("tools.train.fit.mean_losses", side_effect=[{}, KeyboardInterrupt]),
            self.assertRaises(KeyboardInterrupt),
        ):
            self.fitted("stopped", plan)
        resumed, unbroken = self.fitted("stopped", plan), self.fitted("unbroken", plan)
        self.assertEqual(export(resumed), export(unbroken))

    def test_a_turned_sample_is_another_that_the_network_judges_the_same(self):
        course = NetworkCourse(restore(BUILT_IN.read_bytes(), self.held), None, PLAN)
        rows = next(self.held.batches([0]))
        each = [turned(rows, symmetry) for symmetry in range(SYMMETRIES)]
        self.assertEqual(len(torch.stack(each).unique(dim=0)), SYMMETRIES)
        for other in each:
            torch.testing.assert_close(*(course.losses(batch_of(it)) for it in (other, rows)))

    def test_the_features_for_a_gpu_and_their_gradients_are_those_for_a_processor(self):
        tables, batch = self.network.tables, batch_of(next(self.held.batches([0])))
        ours, theirs = (it.features_and_tallies(tables, batch) for it in (dense, sparse))
        torch.testing.assert_close(ours, theirs)
        pulls, weights = [torch.randn_like(it) for it in ours], list(tables.parameters())
        gradients = (torch.autograd.grad(it, weights, pulls) for it in (ours, theirs))
        torch.testing.assert_close(*gradients, rtol=1e-3, atol=1e-3)

    def test_features_beyond_the_engines_range_are_drawn_back(self):
        strained = copy.deepcopy(self.network)
        # Far below zero a feature is off, so no other loss can reach it.
        strained.tables.lines.base[:, 0] = SAFE_FEATURES[0] / 3
        later = self.fitted("strained", replace(PLAN, epochs=4), start=strained)
        before, after = (it(batch_of(self.held.files[0])).strain.sum() for it in (strained, later))
        self.assertLess(after, 0.99 * before)

    def test_what_a_teacher_learned_from_the_searches_reaches_its_pupil(self):
        torch.manual_seed(0)
        teacher, plan = Teacher(blocks=1, width=32), replace(PLAN, epochs=40)
        fit(TeacherCourse(teacher, plan), self.held, self.held, plan, self.folder / "teaching")
        save_teacher(teacher, self.folder / "teacher.pt")
        pupils = [
            self.fitted(name, teacher=it)
            for name, it in [
                ("misled", Teacher(blocks=1, width=32)),
                ("taught", load_teacher(self.folder / "teacher.pt")),
            ]
        ]
        misled, taught = (main_losses(it, self.held)[:2] for it in pupils)
        self.assertTrue((taught < 0.9 * misled).all(), f"{misled} and {taught}")
