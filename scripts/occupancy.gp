# Columns: occupancy and rate.
x_title = "occupancy, %"
x_zero = y_zero = 1
load "frame.gp"
