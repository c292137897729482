# Columns: x, rate, and the ends of its 95% interval.
set xlabel "blocks in the grid"
set ylabel "G points/s"
set logscale x 2
set format x "%.0f"
set autoscale xfix
set offsets graph 0.03, graph 0.03, 0, 0
set yrange [0:*]
load "frame.gp"
