# Columns: x, rate, the ends of its 95% interval, and the rate of perfect scaling.
set xlabel "threads"
set ylabel "G points/s"
set logscale x 2
set format x "%.0f"
set yrange [0:*]
ideal = 1
load "frame.gp"
