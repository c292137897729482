# Columns: streams, milliseconds, two unused, and 0 for a shortened job, 1 for the whole, 2 for the recommendation.
set xlabel "streams (grid x block)"
set ylabel "ms for the whole job"
set logscale x
set format x "1e%T"

draw = "unset logscale x; set autoscale; stats data index from[p]-1:upto[p]-1 using 2 name 'time' nooutput; set logscale x;" . \
    "set yrange [0.9 * time_min:time_min < time_median / 2 ? 2 * time_median : 2 * time_min];" . \
    "plot for [i=from[p]:upto[p]] data index i-1 using 1:($5 == 0 ? $2 : NaN) with points lc rgb hue(i) pt open_mark(i) ps 0.6 notitle," . \
    " for [i=from[p]:upto[p]] data index i-1 using 1:($5 > 0 ? $2 : NaN) with points lc rgb hue(i) pt mark(i) ps 0.7 title name[i]," . \
    " for [i=from[p]:upto[p]] data index i-1 using 1:($5 == 2 ? $2 : NaN) with points lc rgb 'black' pt 6 ps 2 lw 1.5 notitle"
load "frame.gp"
