# Columns: place, rate, the ends of its 95% interval, and the speed-up over the first step.
stats chart . ".dat" using 2 name "rate" nooutput
set xlabel "G points/s, the whole job"
set logscale x
set format x "%g"
set xrange [rate_min / 3:rate_max * (3 * rate_max / rate_min)**0.2]
start(rate) = rate_min / 3
note(rate, gain) = figure(gain) . "x"
bars = 1
load "frame.gp"
