/* Tries every number of columns, and takes the one with the largest pictures. */
#include "job/sheet_layout.h"

#include "draw/text.h"

enum { PAPER = 0x1b1d21, NAME_INK = 0xeeece6, NOTE_INK = 0x9399a3 };
enum { LEAST_SIZE = 5, SIZES_A_PAGE = 105, SIZES_A_CELL = 16 };

/* In sizes of the lettering. */
enum { HEADING = 3, LABEL = 2 };
static const float HEADING_SIZE = 1.3f;
static const float HEADING_RAISED = 1.3f;
static const float LABEL_LOWERED = 1.7f;

/* Widths over heights. */
static const float BEST_SHAPE = 1.5f;
static const float NARROWEST = 1.25f;
static const float WIDEST = 2;

static SheetLayout layout_with(int width, int height, int count, int columns) {
    const int side = floor_to_int(sqrtf((float)width * (float)height));
    SheetLayout layout = {.columns = columns, .rows = (count + columns - 1) / columns};
    const int size = maxi(mini(side / SIZES_A_PAGE, width / columns / SIZES_A_CELL), LEAST_SIZE);
    const int gap = size;
    const int margin = 2 * size;
    const int across = (width - 2 * margin + gap) / columns - gap;
    const int room = height - HEADING * size - margin;
    const int down = room / layout.rows - LABEL * size - gap;
    layout.size = size;
    layout.gap = gap;
    layout.cell_width = mini(across, floor_to_int(WIDEST * (float)down));
    layout.cell_height = mini(down, floor_to_int((float)across / NARROWEST));
    layout.left = (width - columns * (layout.cell_width + gap) + gap) / 2;
    layout.top = HEADING * size + size + (down - layout.cell_height) * layout.rows / 2;
    return layout;
}

/* The height of the largest picture of the best shape that a cell holds. A full last row is worth a
 * little of that. */
static float merit_of(const SheetLayout *layout, int count) {
    const float filled = (float)count / (float)(layout->columns * layout->rows);
    return minf((float)layout->cell_width / BEST_SHAPE, (float)layout->cell_height) * (3 + filled);
}

bool sheet_lay_out(int width, int height, int count, SheetLayout *layout) {
    float best = 0;
    for (int columns = 1; columns <= mini(count, width / SHEET_LEAST_CELL); columns++) {
        const SheetLayout tried = layout_with(width, height, count, columns);
        if (mini(tried.cell_width, tried.cell_height) >= SHEET_LEAST_CELL &&
            merit_of(&tried, count) > best) {
            best = merit_of(&tried, count);
            *layout = tried;
        }
    }
    return best > 0;
}

Rect sheet_cell(const SheetLayout *layout, int index) {
    const int across = layout->cell_width + layout->gap;
    const int down = layout->cell_height + LABEL * layout->size + layout->gap;
    const int left = layout->left + index % layout->columns * across;
    const int top = layout->top + index / layout->columns * down;
    return (Rect){(float)left, (float)top, (float)layout->cell_width, (float)layout->cell_height};
}

/* `line` has the baseline for its top, and the lettering's size for its height. */
static void line_draw(Device *device, Print page, Rect line, const char *name, const char *note) {
    const Lettering strong = {line.height, ink_of_hex(NAME_INK), .is_bold = true};
    const Lettering faint = {.size = line.height, .ink = ink_of_hex(NOTE_INK)};
    const float taken =
        draw_text(device, page, name, (Dot){line.left, line.top}, line.width, strong) +
        0.8f * line.height;
    draw_text(device, page, note, (Dot){line.left + taken, line.top}, line.width - taken, faint);
}

void sheet_draw_page(Device *device, Print page, const SheetLayout *layout, const char *name,
                     const char *note) {
    const float size = (float)layout->size;
    draw_box(device, page, (Rect){0, 0, (float)page.width, (float)page.height}, 0,
             ink_of_hex(PAPER));
    line_draw(device, page,
              (Rect){(float)layout->left, (float)layout->top - HEADING_RAISED * size,
                     (float)(page.width - 2 * layout->left), floorf(HEADING_SIZE * size)},
              name, note);
}

void sheet_draw_label(Device *device, Print page, const SheetLayout *layout, int index,
                      const char *name, const char *note) {
    const Rect cell = sheet_cell(layout, index);
    const float size = (float)layout->size;
    line_draw(device, page,
              (Rect){cell.left, cell.top + cell.height + LABEL_LOWERED * size, cell.width, size},
              name, note);
}
