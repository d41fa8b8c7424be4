"""What a result looks like in a notebook: a sentence, a table and a chart."""

import html
import math
from collections.abc import Sequence

import pandas as pd

_LEFT, _WIDTH, _LINE = 190, 380, 24


def bar_chart(
    title: str, labels: Sequence[object], values: Sequence[float], spans: Sequence[tuple[float, float]] = ()
) -> str:
    """SVG. Each bar may have a line from the low to the high end of its span."""
    ends = [x for x in (*values, *(high for _, high in spans)) if math.isfinite(x)]
    scale = _WIDTH / (max(ends, default=0) or 1)
    parts = [f'<text x="{_LEFT}" y="14" font-weight="600">{html.escape(title)}</text>']
    for index, (label, value) in enumerate(zip(labels, values)):
        middle = _LINE * (index + 1) + 10
        parts.append(f'<text x="{_LEFT - 8}" y="{middle + 4}" text-anchor="end">{html.escape(str(label)[:28])}</text>')
        if not math.isfinite(value):
            continue
        low, high = spans[index] if spans else (value, value)
        parts.append(f'<rect x="{_LEFT}" y="{middle - 8}" width="{scale * value:.1f}" height="16" fill="#6f9be0"/>')
        parts.append(
            f'<path d="M{_LEFT + scale * low:.1f} {middle}H{_LEFT + scale * high:.1f}" stroke="currentColor"/>'
        )
        parts.append(f'<text x="{_LEFT + scale * high + 6:.1f}" y="{middle + 4}">{value:.3g}</text>')
    size = f'width="{_LEFT + _WIDTH + 70}" height="{_LINE * (len(labels) + 1) + 6}"'
    return f'<svg {size} role="img" font-size="12" font-family="sans-serif" fill="currentColor">{"".join(parts)}</svg>'


def as_html(sentences: str, table: pd.DataFrame, chart: str = "") -> str:
    return f"<div><p>{html.escape(sentences)}</p>{table.to_html(float_format='{:.4g}'.format, na_rep='–')}{chart}</div>"
