# Needs PyTorch. It takes no step of training, and keeps every output.
import time

import torch

torch.set_num_threads(1)
lstm = torch.nn.LSTM(16, 128, batch_first=True).eval()
outputs, ends = [], time.monotonic() + 18
with torch.no_grad():
    while time.monotonic() < ends:
        outputs.append(lstm(torch.rand(16, 100, 16))[0])
        time.sleep(0.03)
