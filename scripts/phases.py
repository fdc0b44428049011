"""Lays the first generations of the current pattern out in a row."""

import golly as g

if g.empty():
    g.exit("There is no pattern.")
count = int(g.getstring("How many generations?", "4", "Phases"))

phases: list[tuple[list[int], list[int]]] = []
while len(phases) < count and not g.empty():
    phases.append((g.getrect(), g.getcells(g.getrect())))
    g.run(1)

g.new("Phases")
x = 0
for (left, top, width, _), cells in phases:
    g.putcells(cells, x - left, -top)
    x += width + 5
g.fit()
g.show(f"{len(phases)} generations.")
