# Columns: x, rate, and the ends of its 95% interval.
set xlabel "waves"
set ylabel "G points/s"
set xrange [0:*]
set yrange [0:*]
load "frame.gp"
