# Columns: column, row, block, grid, and the rate as a percentage of the best.
set xlabel "threads in a block"
set ylabel "blocks in the grid"
set cblabel "% of the best rate"
set cbrange [0:100]
# Viridis, stretched towards the top, where the differences that matter are.
set palette defined (0 "#440154", 50 "#3b528b", 80 "#21918c", 93 "#5ec962", 100 "#fde725")
set autoscale fix
set xtics rotate by 60 right
keyless = colour_bar = 1
base = 330
each = 0
draw = "stats data index from[p]-1 using 1:2 name 'cell' nooutput;" . \
    "plot data index from[p]-1 using 1:2:(0.5):(0.5):5:xtic(int($1) % int(cell_max_x / 16 + 1) ? '' : sprintf('%.0f', $3))" . \
    ":ytic(int($2) % int(cell_max_y / 12 + 1) ? '' : sprintf('%.0f', $4)) with boxxyerror fs solid noborder lc palette notitle," . \
    " data index from[p]-1 using 1:($5 >= 99 ? $2 : NaN) with points lc rgb 'black' pt 7 ps 0.5 notitle"
load "frame.gp"
