# Columns: x, rate, and the ends of its 95% interval.
x_title = "streams"
x_log = 10
y_zero = 1
set format x "%.0s%c"
load "frame.gp"
