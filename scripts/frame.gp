# What all charts share: colours, layout and the pictures. Each chart's script ends by loading this.
#
# pibench defines, at the top of a chart's script:
#   chart, its name; the title and subtitle, wrapped for a wide and a narrow picture; value_axis; unit
#   for each of `panels`: caption[p], and the ranges of its data, x_least[p] to x_most[p], and likewise for y
#   for each of `series`: panel[i], style[i], colour[i] and name[i]; its dots are block i - 1 of CHART.dat,
#       as x, y, and the ends of the 95% interval
#   for each of `notes`: note[n], note_kind[n], note_panel[n], note_x[n] and note_y[n]
#   rows, the most in a panel of bars or spots, and otherwise 0
# bench/report/plot.h describes the styles and the kinds of note.
#
# The chart's script sets x_title, unless it has rows, and may set:
#   x_log, y_log   the base of a logarithmic axis
#   x_zero, y_zero that axis starts at 0
#   y_title        in place of value_axis
#   y_room         the share of the y range to leave free below the data
#   x_whole        tics stand only at whole numbers
#   list_x         where a list of notes begins, as a share of the width
#   heat           the panels are maps of cells, with a colour bar

set encoding utf8
data = chart . ".dat"
if (!exists("x_log")) { x_log = 0 }
if (!exists("y_log")) { y_log = 0 }
if (!exists("y_room")) { y_room = 0.06 }
if (!exists("x_title")) { x_title = value_axis }
if (!exists("y_title")) { y_title = rows ? "" : value_axis }
is_heat = exists("heat")

# --- The look of each series ---

# Okabe and Ito's colours for colour-blind readers, and a pale grey. Each has a mark of its own too.
array hues[9] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#808080", "#e4e4e4"]
array marks[9] = [7, 5, 9, 13, 11, 15, 7, 5, 5]
hue(i) = hues[colour[i]]
is_line(i) = style[i] eq "line" || style[i] eq "dashed" || style[i] eq "guide"
# On lines, every other colour has an open mark, so that one line cannot hide an equal one.
is_open(i) = style[i] eq "dashed" || style[i] eq "open" || (style[i] eq "line" && colour[i] % 2 == 0)
mark(i) = style[i] eq "rings" ? 6 : style[i] eq "crosses" ? 2 : style[i] eq "bars" ? 5 : marks[colour[i]] - is_open(i)
mark_size(i) = style[i] eq "rings" ? 1.9 : style[i] eq "spots" || style[i] eq "band" || style[i] eq "bars" ? 1.2 : is_open(i) || style[i] eq "crosses" ? 0.8 : 0.65
dashes(i) = style[i] eq "guide" ? 3 : style[i] eq "dashed" ? 2 : 1
MUTED = "#555555"

# Each gives one part of a plot command. A whisker shorter than 2% of its value would hide behind its mark.
part(i, rest) = sprintf(", data index %d using %s lc rgb '%s' notitle", i - 1, rest, hue(i))
marked(i) = sprintf("pt %d ps %f * mark_scale", mark(i), mark_size(i))
whiskers(i) = part(i, "1:($4 - $3 > 0.02 * $2 ? $2 : NaN):3:4 with yerrorbars pt -1")
row_whiskers(i) = sprintf(", data index %d using ($4 - $3 > 0.02 * $1 ? $1 : NaN):2:3:4 with xerrorbars pt -1 lc rgb '#222222' notitle", i - 1)
parts(i) = \
    style[i] eq "bars" ? part(i, "1:2:(0):1:($2 - 0.38):($2 + 0.38) with boxxyerror fs solid noborder") . row_whiskers(i) : \
    style[i] eq "spots" ? row_whiskers(i) . part(i, "1:2 with points " . marked(i)) : \
    style[i] eq "cells" ? sprintf(", data index %d using 1:2:(0.5):(0.5):3 with boxxyerror fs solid noborder lc palette notitle", i - 1) : \
    style[i] eq "dots" && is_heat ? part(i, "1:2 with points pt 7 ps cell_dot * mark_scale") : \
    style[i] eq "band" ? part(i, "1:3:4 with filledcurves fs solid noborder") : \
    style[i] eq "guide" ? part(i, "1:2 with lines lw 1.4 dt 3") : \
    is_line(i) ? whiskers(i) . part(i, sprintf("1:2 with linespoints lw 1.6 dt %d ", dashes(i)) . marked(i)) : \
    part(i, "1:2 with points lw 1.2 " . marked(i))

# --- Ranges, with room so that no mark touches the frame ---

# A logarithmic axis spans at least one step of its base, so that it has a tic.
log_reach(least, most, base) = most / least < base ? sqrt(base * least / most) * 1.05 : 1
span(least, most) = most > least ? most - least : abs(most) > 0 ? abs(most) : 1
below(least, most, base, room) = \
    base ? least / (most / least)**room / log_reach(least, most, base) : least - room * span(least, most)
above(least, most, base, room) = \
    base ? most * (most / least)**room * log_reach(least, most, base) : most + room * span(least, most)
# Where a value lies along an axis, from 0 to 1.
along(value, from, to, base) = base ? log(value / from) / log(to / from) : (value - from) / (to - from)

if (x_log) { set logscale x x_log }
if (y_log) { set logscale y y_log }
set border (is_heat ? 0 : rows ? 1 : 3) lc rgb MUTED
set xtics nomirror out scale 0.5, 0
set ytics nomirror out scale 0.5, 0
if (!is_heat) { set grid back xtics ytics lt 1 lw 0.7 lc rgb "#e2e2e2" }
if (rows) { unset ytics }
set errorbars 0.6
set pointintervalbox 0 # or gnuplot 6 blanks a circle round each point
unset key

# --- The pictures: NAME.svg, NAME.png, and for the page, one for phones. Lengths are in pixels. ---

LETTER = 7; LINE = 17; EDGE = 8; KEY_SAMPLE = 28
SVG = 1; PNG = 2; PHONE = 3
at(x, y) = sprintf("screen %f, %f", 1.0 * x / width, 1 - 1.0 * y / height)

do for [picture = SVG:exists("phone") ? PHONE : PNG] {
    if (picture == PNG && !strstrt(GPVAL_TERMINALS, "pngcairo")) { continue }
    narrow = picture == PHONE
    across = narrow || panels == 1 ? 1 : rows || panels == 2 || panels == 4 ? 2 : 3
    width = narrow ? 390 : across == 1 ? 780 : 1040
    title_lines = narrow ? narrow_title_lines : wide_title_lines
    subtitle_lines = narrow ? narrow_subtitle_lines : wide_subtitle_lines

    # The key runs under the subtitle, and wraps.
    array key_x[series]; array key_y[series]
    x = EDGE
    y = EDGE + (LINE + 3) * title_lines + LINE * subtitle_lines
    has_key = 0
    do for [i = 1:series] {
        if (name[i] eq "") { continue }
        entry = KEY_SAMPLE + LETTER * name_width[i] + 14
        if (!has_key || x + entry > width + 14) { x = EDGE; y = y + LINE }
        key_x[i] = x; key_y[i] = y - 4
        x = x + entry
        has_key = 1
    }
    top = y + (has_key ? 8 : 0)

    caption_height = caption[1] eq "" ? 10 : 30
    plot_height = rows ? LINE * (rows + 0.6) : panels == 1 ? (narrow ? 260 : 300) : is_heat ? 220 : 190
    panel_height = caption_height + plot_height + (is_heat ? 68 : 56)
    panel_width = width / across
    left = rows ? 2 * EDGE + LETTER * row_name_width : 78
    plot_width = panel_width - left - 20
    height = int(top + (panels + across - 1) / across * panel_height + (is_heat ? 54 : 0))

    if (picture == PNG) {
        set terminal pngcairo size width, height noenhanced font "sans,9" background rgb "white"
        BOLD = "sans:Bold,9"; LARGE = "sans:Bold,11"; SMALL = "sans,8"; mark_scale = 1.3
    } else {
        set terminal svg size width, height fixed noenhanced font "sans-serif,12" background rgb "white"
        BOLD = "sans-serif Bold,12"; LARGE = "sans-serif Bold,15"; SMALL = "sans-serif,11"; mark_scale = 1
    }
    set output chart . (picture == SVG ? ".svg" : picture == PNG ? ".png" : "-phone.svg")
    set multiplot

    # The first panel draws these too. User's text is only ever named by its variable, never evaluated.
    eval "set label (narrow ? narrow_title : wide_title) font LARGE at " . at(EDGE, EDGE + 8)
    eval "set label (narrow ? narrow_subtitle : wide_subtitle) tc rgb MUTED at " . at(EDGE, EDGE + (LINE + 3) * title_lines + 8)
    do for [i = 1:series] {
        if (name[i] eq "") { continue }
        x = key_x[i]; y = key_y[i]
        eval "set label name[i] at " . at(x + KEY_SAMPLE, y)
        if (is_line(i)) { eval "set arrow nohead lw 1.6 dt dashes(i) lc rgb hue(i) from " . at(x, y) . " to " . at(x + 22, y) }
        if (style[i] ne "guide") { eval "set label '' at " . at(x + 11, y) . " point lc rgb hue(i) " . marked(i) }
    }
    if (is_heat) {
        set colorbox horizontal user origin screen 1.0 * left / width, 42.0 / height size screen 280.0 / width, 10.0 / height
        set cblabel value_axis offset 0, 0.6
        set cbtics offset 0, 0.3
    }

    do for [p = 1:panels] {
        x0 = (p - 1) % across * panel_width
        y0 = top + (p - 1) / across * panel_height + caption_height
        set lmargin at screen 1.0 * (x0 + left) / width
        set rmargin at screen 1.0 * (x0 + left + plot_width) / width
        set tmargin at screen 1 - 1.0 * y0 / height
        set bmargin at screen 1 - 1.0 * (y0 + plot_height) / height
        eval "set label caption[p] center font BOLD at " . at(x0 + (rows || across == 3 ? panel_width / 2 : left + plot_width / 2), y0 - 12)
        set xlabel x_title offset 0, 0.3
        eval "set label y_title center rotate by 90 at " . at(x0 + 11, y0 + plot_height / 2)

        # Rows leave room on the right for their values.
        value_room = LETTER * value_width + 16.0
        x_room = rows ? value_room / (plot_width - value_room) : 0.05
        x_from = exists("x_zero") ? 0 : below(x_least[p], x_most[p], x_log, 0.05)
        x_to = above(exists("x_zero") || rows ? x_from : x_least[p], x_most[p], x_log, x_room)
        y_from = exists("y_zero") ? 0 : below(y_least[p], y_most[p], y_log, y_room)
        y_to = above(exists("y_zero") ? 0 : y_least[p], y_most[p], y_log, 0.08)
        if (rows) { y_from = rows + 0.8; y_to = 0.2 }
        if (is_heat) {
            x_from = -0.5; x_to = x_most[p] + 0.5; y_from = -0.5; y_to = y_most[p] + 0.5
            # A dot leaves most of its cell in view.
            cell = plot_height / (1.0 + (x_most[p] > y_most[p] ? x_most[p] : y_most[p]))
            cell_dot = cell > 16 ? 0.65 : 0.04 * cell
            set xtics ()
            set ytics ()
        }
        set xrange [x_from:x_to]
        set yrange [y_from:y_to]

        # Tics stand at round values, with room for their labels.
        if (!is_heat && !x_log) {
            rough = (x_to - x_from) * 55.0 / plot_width
            if (exists("x_whole") && rough < 1) { rough = 1.0 }
            decade = 10.0**floor(log10(rough))
            set xtics decade * (rough <= decade ? 1 : rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10)
        }
        if (x_log) {
            powers = ceil(log(x_to / x_from) / log(x_log) * 36 / plot_width)
            set xtics ()
            do for [power = ceil(log(x_from) / log(x_log)):floor(log(x_to) / log(x_log)):powers] {
                set xtics add ((1.0 * x_log)**power)
            }
        }

        uprights = 0; listed = 0
        do for [n = 1:notes] {
            if (note_panel[n] != p) { continue }
            kind = note_kind[n]; x = note_x[n]; y = note_y[n]
            if (kind eq "upright") {
                set arrow from first x, graph 0 to first x, graph 1 nohead dt 2 lc rgb MUTED back
                rise = 1 - (2.0 + 14 * uprights) / plot_height
                set label note[n] at first x, graph rise offset 0.5, 0 font SMALL tc rgb MUTED front
                uprights = uprights + 1
            }
            if (kind eq "level") {
                set arrow from graph 0, first y to graph 1, first y nohead dt 2 lc rgb MUTED back
                set label note[n] at graph 1, first y right offset 0, 0.6 font SMALL tc rgb MUTED front
            }
            if (kind eq "point" || kind eq "crossing") {
                set label "" at first x, y point pt 6 ps 1.9 * mark_scale lw 1.2 lc rgb "black" front
            }
            if (kind eq "point") { set label note[n] at first x, y left offset 1.2, -1.1 front }
            if (kind eq "crossing") {
                set arrow from first x, y to first x, graph 0 nohead lw 0.8 lc rgb MUTED back
                rise = (strstrt(note[n], "\n") ? 27.0 : 12.0) / plot_height
                if ((1 - along(x, x_from, x_to, x_log)) * plot_width > 100) {
                    set label note[n] at first x, graph rise left offset 0.6, 0 front
                } else {
                    set label note[n] at first x, graph rise right offset -0.6, 0 front
                }
            }
            if (kind eq "under") { set label note[n] at first x, y center offset 0, -1 font SMALL front }
            if (kind eq "listed") {
                rise = (12.0 + 14 * listed) / plot_height
                set arrow from first x, y to graph list_x - 0.01, rise nohead lw 0.6 lc rgb "#aaaaaa" back
                set label note[n] at graph list_x, rise font SMALL front
                listed = listed + 1
            }
            if (kind eq "group") { set label note[n] at screen 1.0 * (x0 + EDGE) / width, first y font BOLD front }
            if (kind eq "row") { set label note[n] at graph 0, first y right offset -0.7, 0 }
            if (kind eq "value") { set label note[n] at first x, y left offset (exists("x_zero") ? 0.5 : 1.3), 0 front }
            if (kind eq "xtic") { set xtics add (note[n] x) }
            if (kind eq "ytic") { set ytics add (note[n] y) }
        }

        command = ""
        do for [i = 1:series] { if (panel[i] == p) { command = command . parts(i) } }
        eval "plot " . command[2:]
        unset label
        unset arrow
        unset colorbox
    }
    unset multiplot
    unset output
}
