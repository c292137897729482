# Columns: x, rate, and the ends of its 95% interval.
x_title = "threads in a block"
x_log = 2
y_zero = 1
set format x "%.0f"
load "frame.gp"
