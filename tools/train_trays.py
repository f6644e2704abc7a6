"""Trains a network that judges boards: python tools/train_trays.py GAME [ROUNDS]

GAME is a key of ROUNDS. A board's danger obeys this equation:

    danger(board) = the mean, over trays, of the tray's own loss + discount * danger(next board)

A tray that does not fit loses 1, or 3 for `score`, where a tray that clears nothing loses 1. Each
round, a population of boards plays some trays with the latest network, which is then fitted to the
equation on old and new boards, turned and mirrored at random. Losses are rare, so hard trays and
dangerous boards are drawn more often than a game has them. It uses one core.
"""

import os
import sys
from itertools import pairwise
from random import Random

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Threads would change the rounding.

import numpy as np

from fewest.blocks.pieces import Position
from fewest.blocks.tray.games import GAMES, sample_trays
from fewest.blocks.tray.judge import UNITS
from fewest.blocks.tray.judgement import judge_by_features
from fewest.blocks.tray.planner import TrayPlanner
from fewest.search.limits import Limits
from fewest.search.solver import Solver

ROUNDS = {"full-survive": 240, "woodoku-survive": 240, "blast-score": 40}
POPULATION, GENERATIONS, TRAYS = 600, 10, 8
TILTS = 0.3, 0.6, 0.9  # A third of the boards is drawn by its danger to each of these powers,
TILT_CEILING = 0.05  # up to this danger.
REPLAYED, PASSES, BATCH = 60_000, 3, 512
RATES = 1.5e-3, 5e-5  # at the start and at the end
POWER = 1.7  # of Tweedie's loss: 2 would care for all boards alike, and 1 mostly for the worst
COMBO = 300  # with which `score` is played
QUICK = 8


class Network:
    def __init__(self, inputs, random):
        sides = list(pairwise([inputs, *UNITS, 1]))
        spreads = 0.08, (2 / UNITS[0]) ** 0.5, 0.01
        self.weights = [
            random.normal(0, s, n).astype("f") for n, s in zip(sides, spreads, strict=True)
        ]
        self.biases = [np.zeros(width, "f") for _, width in sides]
        self.moments = [np.zeros((2, *part.shape), "f") for part in self.weights + self.biases]
        self.steps = 0

    def layers(self, inputs):
        values = [inputs]
        for weights, biases in zip(self.weights[:-1], self.biases, strict=False):
            values.append(np.maximum(values[-1] @ weights + biases, 0))
        return values, (values[-1] @ self.weights[-1] + self.biases[-1])[:, 0]

    def improve(self, inputs, sums, targets, rate):
        """One step of Adam."""
        values, outputs = self.layers(inputs)
        danger = np.exp(np.minimum(sums + outputs, 2))
        care = danger ** (2 - POWER)
        slope = (care / care.sum() * np.maximum(1 - targets / danger, -50))[:, None].astype("f")
        slopes = [slope]
        for place in (2, 1):
            slopes.insert(0, slopes[0] @ self.weights[place].T * (values[place] > 0))
        gradients = [v.T @ s for v, s in zip(values, slopes, strict=True)] + [
            s.sum(0) for s in slopes
        ]
        self.steps += 1
        rate *= min(1, self.steps / 100)
        parts = zip(self.weights + self.biases, gradients, self.moments, strict=True)
        for part, gradient, (mean, square) in parts:
            mean += 0.1 * (gradient - mean)
            square += max(0.005, 1 / self.steps) * (gradient * gradient - square)
            mean[abs(mean) < 1e-20], square[square < 1e-20] = 0, 1e-20  # Tiny floats are slow.
            part -= rate * (mean / np.sqrt(square) + 0.02 * part * (part.ndim > 1))

    def numbers(self, alarm, quick):
        """In the order that `Judge.learn` takes."""
        parts = [p for place in (2, 1, 0) for p in (self.biases[place], self.weights[place])]
        return np.concatenate([[alarm], quick, *map(np.ravel, parts)]).astype("f")


def cells_of(boards):
    marks = np.frombuffer("".join(map("".join, boards)).encode(), "u1")
    return (marks == ord("#")).astype("u1").reshape(len(boards), -1)


def dangers(judge, cells):
    risks = np.empty(len(cells), "f")
    judge.write_risks(cells, risks)
    return np.exp(np.minimum(risks, 1))


def inputs_of(judge, cells):
    inputs, sums = np.zeros((len(cells), judge.input_count), "f"), np.empty(len(cells), "f")
    judge.write_inputs(cells, inputs, sums)
    return inputs, sums


def play_trays(game, judge, boards, dealer):
    """For each board and each of its trays: the board that is left, the loss, and the weight."""
    solver, left, losses, weights = Solver(Limits(), "train"), [], [], []
    for rows in boards:
        for rules, weight in sample_trays(game, TRAYS, dealer):
            planner = TrayPlanner(solver, rules, Position(rows, rules.counts))
            count = planner.run(judge, COMBO)
            after = planner.plan(0)[0][-1].rows if count else rows
            loss = 0 if count else 3 if game.goal == "score" else 1
            if count and game.goal == "score":
                placed = "".join(rows + sum((p.shapes[0] for p in rules.pieces), ()))
                loss = int(placed.count("#") == "".join(after).count("#"))
            left.append(after)
            losses.append((loss, count > 0))
            weights.append(weight)
    return left, *np.transpose(losses), np.array(weights)


def play(game, judge, population, dealer, random):
    """Gives the samples, the last population, and the losses for each tray of a real game.

    A population has each board's share of a real game, which undoes the tilt."""
    (boards, shares), samples, loss_rates = population, [], []
    group = POPULATION // len(TILTS)
    for _ in range(GENERATIONS):
        left, losses, goes_on, weights = play_trays(game, judge, boards, dealer)
        after = cells_of(left)
        parts = after, losses * weights, goes_on * weights
        samples.append([cells_of(boards), *(p.reshape(-1, TRAYS, *p.shape[1:]) for p in parts)])
        shares = (np.repeat(shares, TRAYS) * weights).reshape(len(TILTS), -1)
        shares /= shares.sum(1, keepdims=True)
        loss_rates.append(shares.ravel() @ losses / len(TILTS))
        danger = np.minimum(dangers(judge, after), TILT_CEILING).reshape(shares.shape)
        boosts = danger ** np.array(TILTS)[:, None]
        odds = np.cumsum(shares * boosts * goes_on.reshape(shares.shape), 1)
        drawn = [
            row.searchsorted((np.arange(group) + random.random()) / group * row[-1]) + at * len(row)
            for at, row in enumerate(odds)
        ]
        drawn = np.concatenate(drawn)
        boards, shares = [left[place] for place in drawn], 1 / boosts.ravel()[drawn]
    return samples, (boards, shares), np.mean(loss_rates)


def fit(game, judge, network, samples, rate, random):
    """Gives the quick weights that follow the network best."""
    before, after, losses, goes_on = (np.concatenate(part) for part in zip(*samples, strict=True))
    chosen = random.permutation(len(before))[:REPLAYED]
    ahead = dangers(judge, after[chosen].reshape(-1, game.side**2)).reshape(-1, TRAYS)
    targets = (losses[chosen] + game.discount * goes_on[chosen] * ahead).mean(1)
    boards = before[chosen].reshape(-1, game.side, game.side)
    for _ in range(PASSES):
        for batch in np.array_split(random.permutation(len(boards)), len(boards) // BATCH + 1):
            turned = np.rot90(boards[batch], random.integers(4), (1, 2))[
                :, :: random.choice([1, -1])
            ]
            cells = np.ascontiguousarray(turned.reshape(len(batch), -1))
            network.improve(*inputs_of(judge, cells), targets[batch], rate)
    inputs, sums = inputs_of(judge, before[chosen[:5000]])
    features = np.c_[inputs[:, :QUICK] * 10, np.ones(len(inputs))]
    return np.linalg.lstsq(features, sums + network.layers(inputs)[1], rcond=None)[0]


def alarm_for(judge, population):
    """The danger that a real game exceeds on one turn in fifty."""
    danger = dangers(judge, cells_of(population[0]))
    shares = population[1].reshape(len(TILTS), -1)
    order = np.argsort(danger)
    total = np.cumsum((shares / shares.sum(1, keepdims=True)).ravel()[order])
    return danger[order[total.searchsorted(0.98 * total[-1])]]


def train(game, rounds):
    judge = judge_by_features(game.side, game.side, game.boxes, game.dealt)
    dealer, random = Random(1), np.random.default_rng(1)
    network, samples = Network(judge.input_count, random), []
    population = [("." * game.side,) * game.side] * POPULATION, np.ones(POPULATION)
    for number in range(rounds):
        played, population, loss_rate = play(game, judge, population, dealer, random)
        samples += played
        rate = np.interp(number, [rounds / 3, rounds - 1], RATES)
        quick = fit(game, judge, network, samples[len(samples) // 4 :], rate, random)
        judge.learn(network.numbers(0, quick))
        numbers = network.numbers(alarm_for(judge, population), quick)
        numbers.tofile(game.network_file)
        print(f"round {number + 1}: {1e6 * loss_rate:,.0f} losses in a million trays", flush=True)


def main(name, rounds=None):
    train({f"{game.dealt}-{game.goal}": game for game in GAMES}[name], int(rounds or ROUNDS[name]))


if __name__ == "__main__":
    main(*sys.argv[1:])
