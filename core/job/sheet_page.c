/* Lays the page out, and writes it as a reel of one frame. */
#include "job/sheet_page.h"

#include "job/reel.h"
#include "render/render.h"

bool sheet_page_begin(SheetPage *page, Job *job, const SheetRequest *request, int count,
                      const char *subject, Error *error) {
    const Frame frame = request->frame;
    *page = (SheetPage){.job = job, .request = request, .frame = frame};
    if (job->batch && job->world->scene.motion.length > 0) {
        notice("a sheet is one picture, so it shows only the first frame of the scene's sequence");
    }
    if (!sheet_lay_out(frame.width, frame.height, count, &page->layout)) {
        return FAIL_INPUT(error, "a sheet of %dx%d has no room for %d cell%s; raise --resolution%s",
                          frame.width, frame.height, count, count > 1 ? "s" : "",
                          count > 1 ? ", or show fewer" : "");
    }
    page->frame.style = repertoire_opening(frame.style, &job->world->scene);
    page->frame.width = page->layout.cell_width;
    page->frame.height = page->layout.cell_height;
    page->print = print_new(job->device, frame.width, frame.height);
    sheet_draw_page(job->device, page->print, &page->layout, request->name, subject);
    return job_check_picture_name(job, request->path, error) &&
           job_claim(job, request->path, error);
}

static bool page_is_deep(const SheetPage *page) {
    return page->request->write.bits == 16;
}

void sheet_page_paste(const SheetPage *page, int index, const Studio *studio,
                      const Negative *negative) {
    const Rect cell = sheet_cell(&page->layout, index);
    const Print print = studio_print(studio, negative);
    draw_picture(studio->device, page->print, (int)cell.left, (int)cell.top, print,
                 page_is_deep(page) ? NULL : studio_levels(studio, print));
}

static Exposure page_develop(const SheetPage *page) {
    Device *device = page->job->device;
    const Print print = page->print;
    Exposure exposure = {.ev100 = NAN};
    if (page_is_deep(page)) {
        print_split(device, print, exposure.planes);
    } else {
        exposure.pixels = print_levels(device, print, false);
    }
    return exposure;
}

bool sheet_page_write(const SheetPage *page, Error *error) {
    const ReelShape shape = {.pattern = page->request->path,
                             .write = page->request->write,
                             .width = page->print.width,
                             .height = page->print.height,
                             .content = page_is_deep(page) ? RASTER_VECTORS : RASTER_PICTURE,
                             .plane_count = page_is_deep(page) ? PRINT_PLANES : 0,
                             .names = FILM_PLANE_NAMES,
                             .frame_count = 1};
    const Exposure exposure = page_develop(page);
    job_need_host_bytes(page->job, reel_least_bytes(&shape));
    if (!page->job->batch) {
        return true;
    }
    Reel *reel;
    const bool fine =
        reel_begin(&reel, page->job, &shape, error) && reel_add(reel, &exposure, error);
    return reel_end(reel, fine, error);
}
