# Columns: place, rate, and the ends of its 95% interval.
set xlabel "G points/s, counting"
set xrange [0:*]
set offsets 0, graph 0.12, 0, 0
start(rate) = 0
note(rate, gain) = figure(rate)
bars = 1
load "frame.gp"
