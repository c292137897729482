# Columns: job size, the estimate's error, and for the band, its edges.
x_title = unit . " in the job"
x_log = y_log = 10
set format xy "1e%T"
load "frame.gp"
