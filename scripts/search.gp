# Columns: streams and milliseconds.
x_title = "threads in all"
x_log = 10
y_room = 0.16
set format x "1e%T"
load "frame.gp"
