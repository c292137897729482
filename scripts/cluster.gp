# Columns: place from the slowest, and percentage of the typical speed.
x_title = "in order, from the slowest"
x_whole = 1
# The names of the slow ones stand below the line of tolerance, which is the first note.
list_x = 0.22
if (notes > 1) {
    list_share = (14.0 * notes + 12) / 260
    list_bottom = note_y[1] - (y_most[1] - note_y[1]) * list_share / (1 - list_share)
    if (list_bottom < y_least[1]) { y_least[1] = list_bottom }
}
load "frame.gp"
