# Needs PyTorch. Each validation loss is kept with the graph that made it.
import time

import torch

torch.set_num_threads(1)
lstm = torch.nn.LSTM(16, 64, batch_first=True)
optimizer = torch.optim.Adam(lstm.parameters())


def main():
    validation_losses = []
    for _ in range(400):
        optimizer.zero_grad()
        lstm(torch.rand(16, 40, 16))[0].pow(2).mean().backward()
        optimizer.step()
        validation_losses.append(lstm(torch.rand(16, 40, 16))[0].pow(2).mean())
        time.sleep(0.005)  # On a fast machine the run would be too short to judge.


main()
