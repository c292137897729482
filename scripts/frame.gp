# What all charts share: colours, layout and the pictures. Each chart's script ends by loading this.
#
# pibench defines: chart, heading; for each of `panels`, its caption[p] and its series from[p] to upto[p];
# and for each series, name[i], colour[i], dashes[i] and its number of points, marked[i].
# Series i is block i - 1 of CHART.dat.
# A chart's script sets its axes, and may define:
#   draw        the commands that plot panel p; by default, columns x y low high as lines with whiskers
#   ideal       adds column 5 to the default as perfect scaling, with labels of the share reached
#   bars        draws a bar from start(rate) for each series, with note(rate, column 5) at its end
#   keyless     leaves no room for a key; extra_keys makes room for more lines in it
#   colour_bar  leaves room for one
#   base, each  a panel's height in pixels, and what each of its series adds

set encoding utf8
data = chart . ".dat"

# Okabe and Ito's colours for colour-blind readers. Each has a mark of its own too.
array hues[8] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#808080"]
array marks[8] = [7, 5, 9, 13, 11, 15, 2, 1]
array patterns[4] = [1, 2, 4, 5]
hue(i) = hues[colour[i]]
mark(i) = marks[colour[i]]
open_mark(i) = mark(i) - (mark(i) > 2)
figure(x) = x >= 100 ? sprintf("%.0f", x) : sprintf("%.3g", x)

if (exists("bars")) {
    keyless = 1; base = 90; each = 36
    each_bar = " for [i=from[p]:upto[p]] data index i-1 using "
    draw = "set yrange [most + 0.5:0.1]; unset label;" . \
        "set for [i=from[p]:upto[p]] label i name[i] at graph 0, first i - from[p] + 0.56 offset 0.5, 0; plot" . \
        each_bar . "2:1:(start($2)):2:($1 - 0.2):($1 + 0.2) with boxxyerror fs solid noborder lc rgb hue(i) notitle," . \
        each_bar . "2:1:3:4 with xerrorbars lc rgb 'black' pt -1 notitle," . \
        each_bar . "4:1:(note($2, $5)) with labels left offset 0.6, 0 notitle"
}
if (!exists("base")) { base = 270 }
if (!exists("each")) { each = 17 }
if (!exists("draw")) {
    draw = "plot for [i=from[p]:upto[p]] data index i-1 using 1:2:3:4 with yerrorbars lc rgb hue(i) pt -1 notitle," . \
        " for [i=from[p]:upto[p]] data index i-1 using 1:2 with linespoints lc rgb hue(i) lw 1.6 dt patterns[dashes[i]]" . \
        " pt (dashes[i] > 1 ? open_mark(i) : mark(i)) ps 0.6 title name[i]"
}
if (exists("ideal")) {
    set offsets graph 0.08, graph 0.08, graph 0.1, 0
    draw = draw . ", for [i=from[p]:upto[p]] data index i-1 using 1:5 with lines lc rgb hue(i) dt 3 notitle," . \
        " for [i=from[p]:upto[p]] data index i-1 every ::(from[p] == upto[p] ? 0 : marked[i] - 1)" . \
        " using 1:2:(sprintf('%.0f%%', 100 * $2 / $5)) with labels offset 0, 0.9 notitle"
}
most = 0
do for [p=1:panels] { most = upto[p] - from[p] + 1 > most ? upto[p] - from[p] + 1 : most }
if (exists("extra_keys")) { most = most + extra_keys }
# gnuplot wraps a key that is taller than its plot.
if (!exists("keyless") && base < each * most + 120) { base = each * most + 120 }

set border 3 lc rgb "#555555"
set xtics nomirror out scale 0.5, 0
set ytics nomirror out scale 0.5, 0
if (exists("bars")) { unset ytics }
set grid back lc rgb "#e3e3e3" dt solid lw 1
set errorbars 0.6
set pointintervalbox 0 # or gnuplot 6 blanks a circle round each point

do for [picture=1:2 + exists("phone")] {
    across = picture == 3 || panels == 1 ? 1 : 2
    down = (panels + across - 1) / across
    width = picture == 3 ? 430 : across == 1 ? 760 : 1040
    tall = base + each * most + (panels == 1 && picture < 3 ? 80 : 0)
    height = down * tall + (picture < 3 ? 30 : 0)
    if (picture == 2) {
        set terminal pngcairo size width, height noenhanced font "sans,9" background rgb "white"
    } else {
        set terminal svg size width, height fixed noenhanced font "sans-serif,12" background rgb "white"
    }
    set output chart . (picture == 1 ? ".svg" : picture == 2 ? ".png" : "-phone.svg")
    set multiplot title (picture < 3 ? heading : "")
    do for [p=1:panels] {
        # The panel's lower left corner, in pixels.
        x0 = (p - 1) % across * 1.0 * width / across
        y0 = (down - 1 - (p - 1) / across) * 1.0 * tall
        key_height = exists("keyless") ? 0 : each * most
        set lmargin at screen (x0 + (exists("bars") ? 14 : 70)) / width
        set rmargin at screen (x0 + width / across - (exists("colour_bar") ? 84 : 26)) / width
        set tmargin at screen (y0 + tall - (exists("colour_bar") ? 52 : 36)) / height
        set bmargin at screen (y0 + key_height + (exists("colour_bar") ? 64 : 56)) / height
        set key at screen (x0 + 14) / width, (y0 + key_height + 6) / height top left Left reverse samplen 2.5
        set title caption[p] offset 0, -0.6
        eval draw
    }
    unset multiplot
    unset output
}
