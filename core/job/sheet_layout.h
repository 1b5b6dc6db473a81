/* The page of a contact sheet: a heading, and a grid of equal cells with a label under each. */
#pragma once
#include "draw/shapes.h"

enum { SHEET_LEAST_CELL = 16 }; /* pixels a side */

/* In pixels. */
typedef struct {
    int columns, rows;
    int cell_width, cell_height;
    int left, top; /* of the first cell */
    int gap;       /* between columns, and between a label and the next row */
    int size;      /* of the lettering */
} SheetLayout;

/* False if the page is too small for so many cells. */
bool sheet_lay_out(int width, int height, int count, SheetLayout *layout);

Rect sheet_cell(const SheetLayout *layout, int index);

/* Fills the whole page. In both of these, the note follows the name in fainter letters. */
void sheet_draw_page(Device *device, Print page, const SheetLayout *layout, const char *name,
                     const char *note);
void sheet_draw_label(Device *device, Print page, const SheetLayout *layout, int index,
                      const char *name, const char *note);
