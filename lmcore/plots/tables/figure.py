"""What the table figures share: their stylesheet, and showing themselves in a notebook."""

from abc import ABC, abstractmethod
from pathlib import Path

STYLESHEET = Path(__file__).with_name("style.css").read_text(encoding="utf-8")


class TableFigure(ABC):
    @abstractmethod
    def html(self) -> str:
        """Markup for `STYLESHEET`, with every label escaped."""

    def _repr_html_(self) -> str:
        return f"<style>{STYLESHEET}</style>{self.html()}"
