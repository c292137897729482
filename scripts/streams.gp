# Columns: x, rate, and the ends of its 95% interval.
set xlabel "streams"
set ylabel "G points/s"
set logscale x
set format x "%g"
set yrange [0:*]
load "frame.gp"
