# Needs PyTorch. Loader workers are forked anew for each epoch, and share a large data set.
import torch

torch.set_num_threads(1)
data = torch.utils.data.TensorDataset(torch.rand(1600, 40, 16))
ballast = torch.rand(100_000_000)
lstm = torch.nn.LSTM(16, 64, batch_first=True)
optimizer = torch.optim.Adam(lstm.parameters())

for _ in range(10):
    for (x,) in torch.utils.data.DataLoader(data, batch_size=16, num_workers=2):
        optimizer.zero_grad()
        lstm(x)[0].pow(2).mean().backward()
        optimizer.step()
