# Columns: rate, row, and the ends of the rate's 95% interval.
x_zero = 1
load "frame.gp"
