"""A pipeline's stages, in the order that follows from their needs."""

from collections.abc import Iterable, Iterator
from graphlib import TopologicalSorter

from conspectus.engine.stage import PREVIOUS, Stage
from conspectus.errors import InputError


class Graph:
    """Where their needs leave a choice, stages keep the order in which they are listed."""

    def __init__(self, *stages: Stage) -> None:
        self._stages = {stage.name: stage for stage in stages}
        self.after = {
            stage.name: [self._maker(need, stage) for need in stage.upstream if need != PREVIOUS]
            for stage in stages
        }
        """The stages that each must wait for."""
        TopologicalSorter(self.after).prepare()  # refuses a circle
        self.names = self.leading_to(self._stages)
        self.depth = dict.fromkeys(self.names, 0)
        """The longest chain of stages that waits for each."""
        for name in reversed(self.names):
            for earlier in self.after[name]:
                self.depth[earlier] = max(self.depth[earlier], self.depth[name] + 1)
        longest = max(self.depth.values(), default=0)
        self.spine = {name for name in self.names if self.depth[name] == longest}
        """The stages that lie on a longest chain."""
        for name in self.names:
            if any(self.depth[one] == self.depth[name] + 1 for one in self.spine & set(self.after[name])):
                self.spine.add(name)

    def __getitem__(self, name: str) -> Stage:
        return self._stages[name]

    def __iter__(self) -> Iterator[Stage]:
        return (self[name] for name in self.names)

    def leading_to(self, targets: Iterable[str]) -> list[str]:
        """These stages and all that they need, each after its needs."""
        order: list[str] = []

        def visit(name: str) -> None:
            if name not in order:
                for earlier in self.after[name]:
                    visit(earlier)
                order.append(name)

        for name in targets:
            visit(name)
        return order

    def check_rerun(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self._stages:
                raise InputError(f"--rerun {name}: no such stage; the stages are {', '.join(self.names)}")

    def _maker(self, need: str, stage: Stage) -> str:
        """The stage of that name, or else the last other one that gives it."""
        if need in self._stages:
            return need
        for other in reversed(self._stages.values()):
            if need in other.gives and other is not stage:
                return other.name
        raise ValueError(f"the stage {stage.name} needs {need}, which no stage of its graph makes")
