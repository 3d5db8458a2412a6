"""Labelled bars, with their numbers printed beside them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

from lmcore.plots.style import GREY
from lmcore.plots.tables.figure import TableFigure

ROOM_FOR_A_NUMBER = 0.09  # of the longest bar


@dataclass(frozen=True)
class Bar:
    title: str
    parts: Sequence[float]  # end to end; none, if there is nothing to draw
    text: str
    colour: str = GREY


@dataclass(frozen=True, eq=False)
class Bars(TableFigure):
    """An infinite bar is striped, and runs on past the longest of the others."""

    bars: Mapping[str, Bar]
    title: str = ""
    part_names: Sequence[str] = ()  # up to three, for bars of several parts
    line: tuple[str, float] | None = None  # a label, and the value to compare the bars with
    longest: float | None = None
    chosen: str | None = None

    def html(self) -> str:
        lengths = [sum(bar.parts) for bar in self.bars.values()]
        full = self.longest or max(filter(math.isfinite, lengths), default=0) or 1
        full *= 1 if all(map(math.isfinite, lengths)) else 1.25
        rows = "".join(self._row(name, bar, full) for name, bar in self.bars.items())
        legend = "".join(
            f'<span><i class="part-{n}"></i>{escape(name)}</span>'
            for n, name in enumerate(self.part_names)
        )
        if self.line:
            legend += f'<span><i class="line"></i>{escape(self.line[0])}</span>'
        return (
            f'<div class="lm-figure"><header><b>{escape(self.title)}</b></header>'
            f'<table class="bars"><tbody>{rows}</tbody></table>'
            f'<div class="legend">{legend}</div></div>'
        )

    def _row(self, name: str, bar: Bar, full: float) -> str:
        drawn, left = [], 1.0
        for n, length in enumerate(bar.parts):
            share = min(length / full, left)
            left -= share
            number = f"{length:.2f}" if self.part_names and share > ROOM_FOR_A_NUMBER else ""
            kind = f"part-{n}" if self.part_names else "whole"
            if math.isinf(length):
                kind, number = "infinite", "infinite →" * (share > 0)
            drawn.append(f'<i class="{kind}" style="width:{share:.2%}">{number}</i>')
        if self.line:
            drawn.append(f'<i class="line" style="left:{self.line[1] / full:.2%}"></i>')
        return (
            f'<tr data-name="{escape(name)}" class="{"chosen" if name == self.chosen else ""}" '
            f'style="--colour:{escape(bar.colour)}"><th scope="row">{escape(bar.title)}</th>'
            f'<td class="track"><div>{"".join(drawn)}</div></td>'
            f'<td class="number">{escape(bar.text)}</td></tr>'
        )
