"""What `run` measures. Sizes are in bytes."""

from typing import Literal

from rnndoctor.schema.base import Record

Trend = Literal["leak", "spike", "steady", "too-short"]
# The process tree's own memory, its share of the cards as NVML sees it, and the framework's GPU allocator.
Meter = Literal["host", "gpu", "allocator"]
METER_NAMES = {"host": "Host memory", "gpu": "GPU memory", "allocator": "GPU memory in use"}


class Sample(Record):
    """The lowest and highest readings from `seconds` to the next sample. Step 0 is start-up."""

    seconds: float
    step: int = 0
    host: int | None = None
    host_peak: int | None = None
    gpu: int | None = None
    gpu_peak: int | None = None
    allocator: int | None = None
    allocator_peak: int | None = None

    def span(self, meter: Meter) -> tuple[int, int] | None:
        low, high = getattr(self, meter), getattr(self, f"{meter}_peak")
        return None if low is None else (low, max(low, high or 0))


class Holder(Record):
    """A container that grew with the memory."""

    name: str
    owner: str | None = None  # the class, module or function that keeps it
    type: str | None = None
    items: int | None = None
    bytes: int | None = None  # an estimate; what the items pin in native code is left out
    keeps: Literal["autograd", "graph"] | None = None  # PyTorch's graph of a step; a model or a TensorFlow graph


class Memory(Record):
    verdict: Trend
    holders: list[Holder] = []
    meter: Meter = "host"  # the one that the verdict and the figures are about
    seconds: float = 0
    steps: int = 0
    baseline: int | None = None
    peak: int | None = None
    peak_step: int | None = None
    bytes_per_step: int | None = None
    bytes_per_second: int | None = None
    seconds_left: int | None = None
    native: bool | None = None  # None: the scans of the heap could not tell
    grew_until: float | None = None  # seconds; set if the job was warned of a leak that did not last
    doubtful_growth: int | None = None  # a rise like a leak's, which the swing within a step could also account for
    samples: list[Sample] = []
