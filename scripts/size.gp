# Columns: points, seconds, and the ends of their 95% interval.
set xlabel "points in the job"
set ylabel "seconds"
set logscale xy
set format xy "1e%T"
load "frame.gp"
