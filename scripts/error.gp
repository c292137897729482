# Columns: points, and the estimate's distance from pi. 95% of a normal's sizes lie from 0.031 to 2.24 errors.
stats chart . ".dat" using 1 name "size" nooutput
set xlabel "points"
set ylabel "distance from pi"
set logscale xy
set xrange [size_min / 2:size_max * 2]
set format xy "1e%T"
standard_error(n) = sqrt(pi * (4 - pi) / n)
extra_keys = 2
draw = "plot '+' using 1:(0.031 * standard_error($1)):(2.24 * standard_error($1)) with filledcurves fc rgb '#e8e8e8' title '95% band'," . \
    " standard_error(x) lc rgb '#555555' dt 2 title 'standard error, 1.642 / sqrt(points)'," . \
    " for [i=from[p]:upto[p]] data index i-1 using 1:2 with points lc rgb hue(i) pt open_mark(i) ps 0.7 + 0.3 * (i - 1) title name[i]"
load "frame.gp"
