# Columns: percentage of the quickest generator's speed, and row.
x_zero = 1
load "frame.gp"
