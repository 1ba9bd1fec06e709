"""A local list that keeps 2 MB a step, in a function that records its settings with locals()."""

import time

import numpy as np
from tensorflow import keras


def train(units=16, steps=200):
    settings = locals()
    kept = []
    model = keras.Sequential([keras.layers.LSTM(units, input_shape=(10, 4)), keras.layers.Dense(1)])
    model.compile("adam", "mse")
    for _ in range(steps):
        x = np.random.rand(32, 10, 4).astype("float32")
        model.train_on_batch(x, x[:, 0, :1])
        kept.append(np.ones(250_000))
        time.sleep(0.015)  # On a fast machine the run would be too short to judge.
    assert settings == {"units": 16, "steps": 200}


train()
