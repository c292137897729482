# Columns: occupancy and rate.
set xlabel "occupancy, % of the warp slots"
set ylabel "G points/s"
set xrange [0:105]
set yrange [0:*]
draw = "plot for [i=from[p]:upto[p]] data index i-1 using 1:2 with points lc rgb hue(i) pt open_mark(i) ps 0.8 title name[i]"
load "frame.gp"
