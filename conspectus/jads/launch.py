"""Starting a training run: here, or through accelerate in one process for each GPU."""

import socket
import subprocess
import sys
from collections import deque
from pathlib import Path

import torch

from conspectus.errors import InputError, RunError
from conspectus.jads.recipe import Progress, Recipe, Watcher
from conspectus.jads.training import fit

_PROGRESS = "progress "


def train(recipe: Recipe, watch: Watcher) -> None:
    processes = recipe.train.processes or torch.cuda.device_count()
    if 0 < (gpus := torch.cuda.device_count()) < processes:
        raise InputError(
            f"train.processes is {processes}, but each needs a GPU and there are {gpus}; lower it"
        )
    if processes <= 1:
        fit(recipe, watch)
        return
    file = recipe.folder / "recipe.json"
    file.write_text(recipe.model_dump_json())
    command = [
        *(sys.executable, "-m", "accelerate.commands.launch", "--multi_gpu", "--num_machines=1"),
        *(
            f"--num_processes={processes}",
            "--main_process_ip=127.0.0.1",
            f"--main_process_port={_free_port()}",
        ),
        *("--module", "conspectus.jads.launch", str(file)),
    ]
    said: deque[str] = deque(maxlen=80)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as launcher:
        try:
            for line in launcher.stdout or ():
                if line.startswith(_PROGRESS):
                    watch(Progress.model_validate_json(line.removeprefix(_PROGRESS)))
                else:
                    said.append(line)
        except BaseException:
            launcher.terminate()
            raise
    if launcher.returncode:
        raise RunError(f"Training in {processes} processes failed. They last said:\n{''.join(said)}")


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _tell_launcher(progress: Progress) -> None:
    sys.stdout.write(f"\n{_PROGRESS}{progress.model_dump_json()}\n")
    sys.stdout.flush()


if __name__ == "__main__":
    fit(Recipe.model_validate_json(Path(sys.argv[1]).read_bytes()), _tell_launcher)
