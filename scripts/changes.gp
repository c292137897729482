# Columns: the later speed over the earlier, row, and the ends of the ratio's 95% interval.
load "frame.gp"
