"""The benchmark's plot: for each measure, a dot for each shader on a logarithmic axis."""
from __future__ import annotations

import math
import statistics
from html import escape
from typing import NamedTuple

WIDTH, MARGIN, PANEL = 760, 30, 104


class Panel(NamedTuple):
    title: str
    values: dict[str, float]
    target: float
    peer: float | None


def panel(top: int, data: Panel) -> list[str]:
    marks = {"median": statistics.median(data.values.values()), "target": data.target} | ({"KytyPS5": data.peer} if data.peer else {})
    everything = [*data.values.values(), *marks.values()]
    low, high = math.log(min(everything) / 1.2), math.log(max(everything) * 1.2)

    def x(value: float) -> str:
        return f"{MARGIN + (WIDTH - 2 * MARGIN) * (math.log(value) - low) / (high - low):.1f}"

    parts = [f'<text x="{MARGIN}" y="{top + 18}" font-weight="bold">{escape(data.title)}</text>',
             f'<path d="M{MARGIN} {top + 70}H{WIDTH - MARGIN}" stroke="#bbb"/>']
    for number, (name, value) in enumerate(sorted(data.values.items(), key=lambda item: item[1])):
        parts.append(f'<circle cx="{x(value)}" cy="{top + 44 + number % 5 * 5}" r="2.5" fill="#2166ac" opacity=".6">'
                     f"<title>{escape(name)}: {value:,.2f}</title></circle>")
    for (label, value), color, y in zip(marks.items(), ["#2166ac", "#1b7837", "#b2182b"], [84, 34, 84]):
        figure = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
        parts.append(f'<path d="M{x(value)} {top + 37}V{top + 73}" stroke="{color}" stroke-width="2"/>'
                     f'<text x="{x(value)}" y="{top + y}" fill="{color}" text-anchor="middle">{label} {figure}</text>')
    return parts


def svg(panels: list[Panel]) -> str:
    height = PANEL * len(panels)
    parts = [part for number, data in enumerate(panels) for part in panel(PANEL * number, data)]
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12">',
                      f'<rect width="{WIDTH}" height="{height}" fill="white"/>', *parts, "</svg>\n"])
