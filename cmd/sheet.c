/* Checks the flags of a contact sheet. */
#include "sheet.h"

int sheet_run(Options *options, const Format *format, Frame frame, Error *error) {
    (void)format, (void)frame;
    error_set(error, ERROR_INPUT, "unknown sheet \"%.40s\"", options->sheet);
    return ERROR_INPUT;
}
