"""Criterion against time: a panel for each table and criterion."""

from matplotlib.figure import Figure

from worker.algorithms.problem import EFFORTS

OURS, PEERS = "#1b6e3c", "#b4531a"


def plot_standings(everything, path):
    tables = list(dict.fromkeys(standings.table for standings in everything))
    criteria = list(dict.fromkeys(standings.criterion for standings in everything))
    figure = Figure((2.9 * len(criteria), 2.6 * len(tables) + 0.3), layout="constrained")
    panels = figure.subplots(len(tables), len(criteria), squeeze=False)
    for standings in everything:
        _draw(panels[tables.index(standings.table), criteria.index(standings.criterion)], standings)
    figure.supxlabel("seconds (green: vegsort at each effort; orange: peers)", fontsize=10)
    figure.supylabel("gap to the reference, % (lower is better)", fontsize=10)
    figure.savefig(path, dpi=100)


def _draw(panel, standings):
    points = {name: (seconds, standings.gap(v)) for name, (v, seconds) in standings.scores.items()}
    panel.plot(*zip(*(points[e] for e in EFFORTS if e in points), strict=True), color=OURS)
    for number, (name, point) in enumerate(points.items()):
        colour = OURS if name in EFFORTS else PEERS
        panel.plot(*point, "o", color=colour)
        offset = (0, -11 if number % 2 else 6)
        label = name.replace("Coclustering", "")
        style = {"color": colour, "fontsize": 8, "ha": "center"}
        panel.annotate(label, point, offset, textcoords="offset points", **style)
    widest = max((abs(gap) for _, gap in points.values()), default=0)
    panel.set_xscale("log")
    panel.set_yscale("symlog", linthresh=0.1 if widest > 0.2 else 1e-4)
    panel.margins(0.2)
    panel.axhline(0, color="#bbbbbb", linewidth=0.7, zorder=0)
    panel.set_title(f"{standings.table}: {standings.criterion}", fontsize=10)
    panel.tick_params(labelsize=8)
    panel.spines[["top", "right"]].set_visible(False)
