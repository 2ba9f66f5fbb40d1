"""Trains the dice reader's networks: on drawn scenes first, then briefly with photographs too."""

import argparse
import copy
import pickle
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from benchmarks.dice_photos import set_name
from companion.dice.camera.networks import VIEW, Networks
from training import batches, models, muon
from training.doubts import with_doubts_repeated
from training.samples import Samples, drawn, photographed_samples, polished

_SHARDS, _MORE_SHARDS, _CROPS, _SCENES = 14, 8, 5000, 1000
_NETWORKS = {  # how each is made, fed and scored, and the size of its batches
    "finder": (models.finder, batches.scenes, models.finder_loss, 24),
    "faces": (models.faces, batches.crops, models.faces_loss, 64),
}
# With photographs: how many times `--more-steps`, and how strongly. Any stronger, and the faces'
# network unlearns some of the hard drawn dice.
_TUNING = {"finder": (1, 0.3), "faces": (2, 0.06)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("work", type=Path, help="keeps each step's result, and the models")
    parser.add_argument("folders", type=Path, nargs="*", help="labelled photographs")
    parser.add_argument("--leave-out", action="store_true", help="also train without each set")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--finder-steps", type=int, default=6000, help="on drawn scenes")
    parser.add_argument("--faces-steps", type=int, default=16000, help="on drawn scenes")
    parser.add_argument("--doubts-steps", type=int, default=14000, help="on doubtful crops")
    parser.add_argument("--more-steps", type=int, default=300, help="with photographs")
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    (args.work / "drawn").mkdir(parents=True, exist_ok=True)

    scenes = Samples()
    for shard in range(_SHARDS):
        make = partial(drawn, args.seed * 1000 + shard, _CROPS, _SCENES)
        scenes.extend(_kept(args.work / f"drawn-{shard}.pickle", make))
    first = {}
    for name, (build, *_) in _NETWORKS.items():
        torch.manual_seed(args.seed)
        first[name], steps = build(), getattr(args, f"{name}_steps")
        _pretrain(name, first[name], scenes, steps, 0.8, args.work / f"{name}.pt", args.seed)

    sets: dict[str, Samples] = {}
    for folder in args.folders:
        make = partial(photographed_samples, folder, Networks(args.work / "drawn"), args.seed)
        samples = _kept(args.work / f"{folder.name}.pickle", make)
        sets.setdefault(set_name(folder), Samples()).extend(samples)

    for shard in range(_SHARDS, _SHARDS + _MORE_SHARDS):
        make = partial(polished, args.seed * 1000 + shard, _CROPS)
        scenes.extend(_kept(args.work / f"polished-{shard}.pickle", make))
    scenes = with_doubts_repeated(scenes, first["faces"])
    file = args.work / "faces-doubts.pt"
    _pretrain("faces", first["faces"], scenes, args.doubts_steps, 0.4, file, args.seed + 2)

    runs = {"all": list(sets)} if sets else {}
    for left in sets if args.leave_out else []:
        runs[f"without-{left}"] = [name for name in sets if name != left]
    for run, names in runs.items():
        photos = [sets[name] for name in names]
        for name, network in first.items():
            if (args.work / run / f"{name}.onnx").exists():
                continue
            tuned = copy.deepcopy(network)
            times, strength = _TUNING[name]
            steps = args.more_steps * times
            updates = muon.schedule(tuned, steps, strength, steps)
            _train(name, tuned, updates, scenes, photos, args.seed + 1)
            _export(name, tuned, args.work / run)
        (args.work / run / "learnt-from.txt").write_text("\n".join([*sorted(names), ""]))


def _kept(file: Path, make: Callable[[], Samples]) -> Samples:
    if not file.exists():
        file.write_bytes(pickle.dumps(make()))
    samples: Samples = pickle.loads(file.read_bytes())
    return samples


def _pretrain(
    name: str,
    network: nn.Module,
    scenes: Samples,
    steps: int,
    strength: float,
    file: Path,
    seed: int,
) -> None:
    if file.exists():
        network.load_state_dict(torch.load(file))
    else:
        updates = muon.schedule(network, steps, strength, steps * 3 // 4)
        _train(name, network, updates, scenes, [], seed)
        torch.save(network.state_dict(), file)
    _export(name, network, file.parent / "drawn")


def _train(
    name: str,
    network: nn.Module,
    updates: Iterator[Callable[[], object]],
    scenes: Samples,
    photos: list[Samples],
    seed: int,
) -> None:
    _, batch, loss_of, size = _NETWORKS[name]
    rng = np.random.default_rng(seed)
    network.to(memory_format=torch.channels_last).train()
    # Most of each batch stays drawn, and a large set does not drown a small one.
    shares = np.sqrt([len(samples.crops) for samples in photos])
    chances = [0.62, *(0.38 * shares / shares.sum())] if photos else [1]
    losses = []
    for step, update in enumerate(updates, 1):
        chosen = rng.choice(len(chances), size, p=chances) if photos else [0] * size
        pictures, *wanted = map(
            torch.from_numpy, batch(rng, [[scenes, *photos][n] for n in chosen])
        )
        loss = loss_of(network(pictures.contiguous(memory_format=torch.channels_last)), *wanted)
        network.zero_grad()
        loss.backward()
        update()
        losses.append(loss.item())
        if step % 100 == 0:
            spent = time.process_time()
            print(f"{name} {step}: loss {np.mean(losses[-100:]):.3f}, {spent:.0f} s", flush=True)


def _export(name: str, network: nn.Module, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    free = {0: "batch"} if name == "faces" else {2: "height", 3: "width"}
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, VIEW, VIEW),),
        folder / f"{name}.onnx",
        input_names=["pictures"],
        dynamic_axes={"pictures": free},
        dynamo=False,
    )


if __name__ == "__main__":
    main()
