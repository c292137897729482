# Columns: streams and milliseconds.
x_title = "threads in all"
x_log = 2
y_room = 0.16
set format x "%.0s%c"
load "frame.gp"
