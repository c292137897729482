# Columns: column, row, and the speed as a percentage of the best.
heat = 1
x_title = "threads in a block"
y_title = "blocks in the grid"
set cbrange [0:100]
# Viridis, stretched towards the top, where the differences that matter are.
set palette defined (0 "#440154", 50 "#3b528b", 80 "#21918c", 93 "#5ec962", 100 "#fde725")
set xtics rotate by 60 right
load "frame.gp"
