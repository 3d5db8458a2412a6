"""Figures made of HTML tables. They draw in a few milliseconds, and a screen reader can read them.

A notebook shows one as it is. The app adds pointing, clicking and saving to the same markup.
"""

from lmcore.plots.tables.bars import Bar, Bars
from lmcore.plots.tables.figure import TableFigure
from lmcore.plots.tables.matrices import Matrices, Matrix
from lmcore.plots.tables.scale import Scale, three_figures

__all__ = ["Bar", "Bars", "Matrices", "Matrix", "Scale", "TableFigure", "three_figures"]
