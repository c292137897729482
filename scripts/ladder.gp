# Columns: rate, row, and the ends of the rate's 95% interval.
x_log = 10
set format x "%g"
load "frame.gp"
