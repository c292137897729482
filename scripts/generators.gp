# Columns: job size, seconds, and the ends of their 95% interval.
x_title = unit . " in the job"
x_log = y_log = 10
set format x "1e%T"
set format y "%.0s %cs"
y_room = 0.25 # for the words at a crossing
load "frame.gp"
