"""A race as a notebook shows it: a picture that needs no script to be drawn."""

from collections.abc import Sequence
from html import escape

import numpy as np

from lmcore.display import printed_perplexity

WIDTH, HEIGHT, LABELS = 460, 240, 250  # pixels


def picture(curve: Sequence[tuple[float, float]], epochs: int, rival: str, level: float) -> str:
    """The network's (epoch, test perplexity) on a log scale, and the best smoother's line."""
    epoch, values = np.array(curve).T
    high = max(min(values.max(), 4 * values[0]), level)
    low = 0.9 * min(values.min(), level)
    *heights, line = HEIGHT * np.log(high / np.minimum([*values, level], high)) / np.log(high / low)
    points = " ".join(
        f"{WIDTH * x / epochs:.1f},{y:.1f}" for x, y in zip(epoch, heights, strict=True)
    )
    end = heights[-1]
    apart = -8 if end < line else 8  # so that the two labels never collide
    return (
        f'<svg role="img" aria-label="Test perplexity against epochs" fill="currentColor" '
        f'viewBox="-10 -30 {WIDTH + LABELS} {HEIGHT + 60}" width="{WIDTH + LABELS}" font-size="14">'
        f'<path d="M0 0V{HEIGHT}H{WIDTH}M0 {line:.1f}H{WIDTH}" fill="none" stroke="grey"/>'
        f'<polyline points="{points}" fill="none" stroke="#6655cc" stroke-width="4"/>'
        f'<text x="{WIDTH + 8}" y="{line - apart + 5:.0f}">'
        f"{printed_perplexity(level)} {escape(rival)}</text>"
        f'<text x="{WIDTH + 8}" y="{end + apart + 5:.0f}">'
        f"{printed_perplexity(values[-1])} Network</text>"
        f'<text y="{HEIGHT + 20}">Test perplexity, over {epochs} epochs</text></svg>'
    )
