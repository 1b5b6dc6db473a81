/* The picture that a contact sheet's cells are pasted on. */
#pragma once
#include "job/sheet.h"
#include "job/sheet_layout.h"

enum { SHEET_NOTE_SIZE = 96 }; /* of a subject or a label */

typedef struct {
    Job *job;
    const SheetRequest *request;
    SheetLayout layout;
    Print print;
    Frame frame; /* of a cell */
} SheetPage;

/* Allocates it, with room for so many cells. `subject` is for the heading. */
bool sheet_page_begin(SheetPage *page, Job *job, const SheetRequest *request, int count,
                      const char *subject, Error *error);

/* Each cell is dithered as it would be alone. */
void sheet_page_paste(const SheetPage *page, int index, const Studio *studio,
                      const Negative *negative);

bool sheet_page_write(const SheetPage *page, Error *error);
