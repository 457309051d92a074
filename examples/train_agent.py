"""Trains a small network on a Batch to imitate `learned`, then measures it."""

import sys
import time

import numpy as np

import beastbar as bb

HIDDEN, RATE = 256, 0.003


class Network:
    def __init__(self, features, rng):
        self.layers = [
            rng.normal(0, 0.1, shape).astype("f") for shape in ((8 * features, HIDDEN), (HIDDEN, 33))
        ]
        self.squares = [np.ones_like(layer) for layer in self.layers]

    def forward(self, observations, masks):
        inputs = np.eye(8, dtype="f")[observations].reshape(len(observations), -1)  # one-hot
        hidden = np.maximum(inputs @ self.layers[0], 0)
        return inputs, hidden, np.where(masks, hidden @ self.layers[1], -np.inf)

    def __call__(self, observations, masks, rng):
        return self.forward(observations, masks)[2].argmax(axis=1)

    def learn(self, observations, masks, teacher):
        """One step of RMSProp on the cross-entropy."""
        inputs, hidden, logits = self.forward(observations, masks)
        error = np.exp(logits - logits.max(axis=1, keepdims=True))
        error /= error.sum(axis=1, keepdims=True)
        error[np.arange(len(teacher)), teacher] -= 1
        gradients = inputs.T @ ((error @ self.layers[1].T) * (hidden > 0)), hidden.T @ error
        for layer, squares, gradient in zip(self.layers, self.squares, gradients, strict=True):
            squares += 0.02 * (gradient**2 + 1e-6 - squares)
            layer -= RATE * gradient / np.sqrt(squares)


def train(steps):
    rng, batch = np.random.default_rng(0), bb.Batch(1024, seed=0)
    network = Network(batch.observe().shape[1], rng)
    for _ in range(steps):
        teacher = batch.choose("learned")
        network.learn(batch.observe(), batch.legal_mask(), teacher)
        batch.step(np.where(batch.to_move == 0, teacher, batch.choose("random")))
    return network


if __name__ == "__main__":
    began = time.perf_counter()
    agent = bb.BatchPolicy(train(int(sys.argv[1]) if sys.argv[1:] else 2000))
    print(bb.compare(agent, "random", deals=10_000, seed=1))
    print(f"{time.perf_counter() - began:.0f} s")
