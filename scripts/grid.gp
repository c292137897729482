# Columns: x, rate, and the ends of its 95% interval.
x_title = "blocks in the grid"
x_log = 2
y_zero = 1
set format x "%.0f"
load "frame.gp"
