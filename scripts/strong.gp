# Columns: x, rate, and the ends of its 95% interval.
x_title = "ranks"
x_zero = y_zero = x_whole = 1
load "frame.gp"
