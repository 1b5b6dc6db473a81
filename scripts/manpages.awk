# Fits Markdown to a man page, for scripts/manpages. A link to a page of the manual becomes that
# page's name, and a table that is too wide for a terminal becomes a list.
# With roff=1 it tidies what lowdown then makes of it.

BEGIN { WIDTH = 70 }

function links_name(text,    done, link, words, page, at) {
    while (match(text, /!?\[[^][]*\]\([^() ]*\)/)) {
        link = substr(text, RSTART, RLENGTH)
        done = done substr(text, 1, RSTART - 1)
        text = substr(text, RSTART + RLENGTH)
        at = index(link, "](")
        words = substr(link, 2, at - 2)
        page = substr(link, at + 2, length(link) - at - 2)
        sub(/#.*/, "", page)
        sub(/^man\//, "", page)
        if (link ~ /^!/) continue
        if (page ~ /^[-a-z0-9]*\.md$/) {
            sub(/\.md$/, "", page)
            done = done words " [**tellus-" page "**(7)]"
        } else {
            done = done words (page ~ /^https?:/ ? " (" page ")" : "")
        }
    }
    return done text
}

function cells_of(row, cells,    count, i) {
    gsub(/\\\|/, "\001", row)
    sub(/^\|/, "", row)
    sub(/\| *$/, "", row)
    count = split(row, cells, "|")
    for (i = 1; i <= count; i++) {
        gsub(/^ +| +$/, "", cells[i])
        gsub(/\001/, "|", cells[i])
    }
    return count
}

function table_print(rows, count,    heads, cells, widest, columns, width, r, c, meaning) {
    columns = cells_of(rows[1], heads)
    for (r = 1; r <= count; r++) {
        cells_of(rows[r], cells)
        for (c = 1; c <= columns; c++) if (length(cells[c]) > widest[c]) widest[c] = length(cells[c])
        if (index(rows[r], "\\|")) width = WIDTH
    }
    for (c = 1; c <= columns; c++) width += widest[c] + 3
    if (width <= WIDTH && heads[2] != "Meaning") {
        for (r = 1; r <= count; r++) print rows[r]
        return
    }
    for (r = 3; r <= count; r++) {
        cells_of(rows[r], cells)
        meaning = ""
        for (c = 2; c <= columns; c++) {
            if (cells[c] == "") continue
            meaning = meaning (meaning == "" ? "" : "  \n  ") \
                (columns > 2 && heads[c] != "" ? "*" heads[c] ":* " : "") cells[c]
        }
        sub(/^[-+*#>] /, "\\\\&", meaning)
        print (cells[1] == "" ? "(the same)" : cells[1]) "\n: " (meaning == "" ? "-" : meaning) "\n"
    }
}

# A link may run over two lines, so prose goes a paragraph at a time.
function paragraph_print(    rows, count) {
    paragraph = links_name(paragraph)
    if (paragraph ~ /^\|/) {
        count = split(paragraph, rows, "\n")
        table_print(rows, count - 1)
    } else {
        printf "%s", paragraph
    }
    paragraph = ""
}

# Code is bold, since a terminal has one font. Names and flags are for typing, so none is broken
# over lines or given a typographer's hyphen.
roff { gsub(/\\fC|\\f\(C[BI]/, "\\fB") }
roff && /^\.S[HS]$/ { heading = $0; next }
roff && heading { print heading " " $0; heading = ""; after_heading = 1; next }
roff && after_heading && /^\.[LP]P$/ { next }
roff {
    after_heading = 0
    if (!/^\./ && !in_table) gsub(/-/, "\\-")
    in_table = /^\.TS/ || (in_table && !/^\.TE/)
    print
    if (/^\.TH/) print ".nr HY 0\n.nh\n.ad l"
    next
}

/^ *```/ {
    paragraph_print()
    in_code = !in_code
}

in_code || /^ *```/ { print; next }

/^$/ { paragraph_print(); print; next }

{ paragraph = paragraph $0 "\n" }

END { paragraph_print() }
