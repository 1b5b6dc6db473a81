# Writes the HTML page.
# shellcheck shell=bash

escaped() {
    local text=${1//&/'&amp;'}
    text=${text//</'&lt;'}
    text=${text//>/'&gt;'}
    text=${text//\"/'&quot;'}
    printf '%s' "${text//\'/'&#39;'}"
}

page_text() {
    echo "<p class=note>$(escaped "$1")</p>"
}

# PATH CAPTION [HTML]
page_figure() {
    printf '<figure><img alt="%s" src="data:image/png;base64,' "$2"
    base64 -w 0 <"$1"
    printf '"><figcaption><b>%s</b>%s</figcaption></figure>\n' "$2" "${3:-}"
}

page_lone() {
    echo "<div class=panels>"
    page_figure "$@"
    echo "</div>"
}

# PATH UNIT
page_range() {
    [[ $1 == *.png ]] || "$tellus" info "$1" --quiet |
        awk -v unit="${2:+ $2}" '$1 == "range" && !told++ { printf "<span>%.5g to %.5g%s</span>", $2, $4, unit }' || true
}

# Each column that differs, where it differs most.
page_columns() {
    awk '
        /^      "/ { key = $1; gsub(/[":]/, "", key); sub(/^ *"[a-z_]*": /, ""); sub(/,$/, ""); of[key] = $0 }
        /^    }/ {
            if (!rows++) print "<table class=columns><tr><th>Column<th>Most in line<th>Before<th>After<th>Difference<th>Share"
            gsub(/[^A-Za-z0-9_]/, "", of["name"])
            printf "<tr><td>%s<td>%d<td>%.12g<td>%.12g<td>%+.4g<td>%.3g%%\n", of["name"], of["line"], of["a"],
                of["b"], of["b"] - of["a"], 100 * of["max_share"]
        }
        END { if (rows) print "</table>" }' "$work/.diff"
}

page_file() {
    local unit key
    unit=$(unit_of "$1")
    echo "<h3>$(escaped "$1") <span class='tag $verdict'>$(verdict_words "$verdict")</span></h3>"
    page_text "${finding^}.$(awk '/^  "slice"/ { printf " Slice %d along z, where they differ most.", $2 }' "$work/.diff")"
    page_columns
    [[ $panels ]] || return 0
    echo "<div class=panels>"
    page_figure "$panels/before.png" Before "$(page_range "$kept" "$unit")"
    page_figure "$panels/after.png" After "$(page_range "$work/$1" "$unit")"
    if [[ -e $panels/difference.png ]]; then
        key=$(awk -v unit="${unit:+ $unit}" '/^  "max_abs"/ && $2 + 0 > 0 {
            printf "<span>&minus;%.4g<i></i>+%.4g%s</span>", $2, $2, unit }' "$work/.diff")
        page_figure "$panels/difference.png" Difference "$key"
    fi
    echo "</div>"
}

verdict_words() {
    echo "${1/close/within tolerance}"
}

page_head() {
    cat <<'HTML'
<!DOCTYPE html>
<html lang=en>
<meta charset=utf-8>
<meta http-equiv=Content-Security-Policy content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name=viewport content="width=device-width, initial-scale=1">
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #23272e; background: #f4f5f7; max-width: 1280px; margin: 0 auto; padding: 32px 24px }
h1 { font-size: 26px; margin: 0 } h2 { font-size: 19px; margin: 0 } h3 { font-size: 15px; margin: 24px 0 0 }
h1, h2, td, p { overflow-wrap: anywhere } h2, td a { white-space: pre-wrap }
section { background: #fff; border: 1px solid #dcdfe4; border-radius: 8px; padding: 20px 24px; margin: 20px 0 }
a { color: inherit } a:not([href]) { color: #666c75 } .note { color: #666c75; margin: 2px 0 10px }
.failed { --ink: #8a1c7c } .changed { --ink: #c62f3e } .new { --ink: #2a6fb5 } .missing { --ink: #a85d0a }
.close { --ink: #1b7f86 } .same { --ink: #2e7d55 } .skipped { --ink: #666c75 }
.tag { font: 600 12px/20px system-ui, sans-serif; color: var(--ink); border: 1px solid; border-radius: 11px; padding: 1px 9px; margin-left: 6px; white-space: nowrap; vertical-align: 1px }
.counts { display: flex; flex-wrap: wrap; gap: 12px; margin-top: 20px }
.counts div { flex: 1 0 110px; background: #fff; border: 1px solid #dcdfe4; border-top: 3px solid var(--ink); border-radius: 6px; padding: 8px 16px 10px; color: #666c75 }
.counts b { display: block; font-size: 26px; color: var(--ink) } .counts .none { --ink: #b9bec6 }
table { border-collapse: collapse; width: 100% } td, th { padding: 6px 16px 6px 0; text-align: left; vertical-align: top }
tr + tr { border-top: 1px solid #eceef1 } th { color: #666c75; font-weight: 500 } td .tag { margin: 0 }
.presets td:first-child { width: 1% } .presets td:nth-child(2) { width: 28% } .presets td:last-child { color: #666c75 }
.columns { font-variant-numeric: tabular-nums; max-width: 900px } .columns tr > * + * { text-align: right }
.panels { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 14px; margin-top: 10px }
figure { margin: 0 } img { display: block; width: 100%; max-height: 480px; object-fit: contain; border-radius: 4px; outline: 1px solid #dcdfe4 }
figcaption { display: flex; flex-wrap: wrap; justify-content: space-between; font-size: 13px; margin-top: 5px } figcaption span { color: #666c75 }
figcaption i { display: inline-block; width: 110px; height: 9px; margin: 0 6px; background: linear-gradient(90deg, #2166ac, #5489bd 25%, #8db0d1 44%, #f2f2f2 50%, #d2858f 56%, #c15059 75%, #b2182b) }
</style>
HTML
}

page_print() {
    local title verdict name number=0 shown=() about="Tellus $version" key allowed=''
    title="Goldens of $(plain "${folder:-the built-in presets}")"
    about+="${shaping:+ with $shaping}, against $(plain "$golden")."
    for key in {--max-abs,--rms}\ {m,levels,%,}; do
        [[ ! ${limits[$key]:-} ]] || allowed+="${allowed:+,} ${key:2:3} ${limits[$key]} ${key#* }"
    done
    [[ $allowed ]] && about+=" Tolerance:${allowed% }." || about+=" Compared exactly."
    page_head
    echo "<title>$(escaped "$title")</title>"
    echo "<h1>$(escaped "$title")</h1>"
    page_text "${summary^}. $about"
    echo "<div class=counts>"
    for verdict in "${VERDICTS[@]::6}"; do
        echo "<div class='$verdict$([[ ${counts[$verdict]:-} ]] || echo ' none')'><b>${counts[$verdict]:-0}</b>$(verdict_words "$verdict")</div>"
    done
    echo "</div><section><table class=presets>"
    for verdict in "${VERDICTS[@]}"; do
        for name in "${names[@]}"; do
            [[ ${verdict_of[$name]} == "$verdict" ]] || continue
            key=''
            [[ ! -s ${work_of[$name]}/.page ]] || key=" href=#preset-${#shown[@]}" shown+=("$name")
            echo "<tr><td><span class='tag $verdict'>$(verdict_words "$verdict")</span>"
            echo "<td><a$key>$(escaped "$name")</a><td>$(escaped "${finding_of[$name]}")"
        done
    done
    echo "</table></section>"
    for name in "${shown[@]}"; do
        verdict=${verdict_of[$name]}
        echo "<section id=preset-$((number++))><h2>$(escaped "$name") <span class='tag $verdict'>$(verdict_words "$verdict")</span></h2>"
        cat "${work_of[$name]}/.page"
        echo "</section>"
    done
}
