# Columns: the figure, and the row.
x_zero = 1
load "frame.gp"
