/* Reads rows through OpenEXR's C++ library, since its C library lacks DWA before version 3.2.
 * No exception leaves this file. */
#include "io/exr_library.h"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <vector>

namespace {

class MemoryStream : public Imf::IStream {
  public:
    explicit MemoryStream(const ExrRequest &request)
        : Imf::IStream(""), data(request.data), size(request.size) {
    }

    bool read(char *to, int count) override {
        if (count < 0 || position > size || size_t(count) > size - position) {
            throw Iex::InputExc("it ends early");
        }
        if (count > 0) {
            memcpy(to, data + position, size_t(count));
        }
        position += size_t(count);
        return position < size;
    }

    uint64_t tellg() override {
        return position;
    }

    void seekg(uint64_t to) override {
        position = to;
    }

  private:
    const unsigned char *data;
    uint64_t size, position = 0;
};

/* Every row lands in the same place, so one that a subsampled channel lacks repeats the last. */
Imf::Slice row_slice(float *row, int left, const Imf::Channel &channel) {
    const intptr_t shift = intptr_t(left / channel.xSampling) * intptr_t(sizeof(float));
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): column 0 may lie outside any object. */
    char *base = reinterpret_cast<char *>(reinterpret_cast<intptr_t>(row) - shift);
    return Imf::Slice(Imf::FLOAT, base, sizeof(float), 0, channel.xSampling, channel.ySampling);
}

void read_rows(const ExrRequest &request) {
    MemoryStream stream(request);
    Imf::MultiPartInputFile file(stream, 0, false);
    Imf::InputPart part(file, request.part);
    const Imath::Box2i window = part.header().dataWindow();
    if (window.size() + Imath::V2i(1) != Imath::V2i(request.width, request.height)) {
        throw Iex::InputExc("its header contradicts itself");
    }
    const size_t width = size_t(request.width);
    const Imf::ChannelList &channels = part.header().channels();
    std::vector<float> stored(width * size_t(request.channel_count));
    std::vector<float> spread(width);
    Imf::FrameBuffer frame;
    int start = request.first_row;
    for (int c = 0; c < request.channel_count; c++) {
        const Imf::Channel &channel = channels[request.names[c]];
        frame.insert(request.names[c],
                     row_slice(&stored[size_t(c) * width], window.min.x, channel));
        const int last_stored = request.first_row - request.first_row % channel.ySampling;
        start = last_stored < start ? last_stored : start;
    }
    part.setFrameBuffer(frame);
    for (int y = start; y < request.first_row + request.row_count; y++) {
        part.readPixels(window.min.y + y);
        for (int c = 0; c < request.channel_count && y >= request.first_row; c++) {
            const float *row = &stored[size_t(c) * width];
            const size_t step = size_t(channels[request.names[c]].xSampling);
            for (size_t x = 0; x < width && step > 1; x++) {
                spread[x] = row[x / step];
            }
            request.put(request.context, c, y, step > 1 ? spread.data() : row);
        }
    }
}

} // namespace

ExrOutcome exr_library_read(const ExrRequest *request, char *reason, size_t reason_size) {
    try {
        read_rows(*request);
        return EXR_DONE;
    } catch (const std::bad_alloc &) {
        return EXR_OUT_OF_MEMORY;
    } catch (const std::exception &exception) {
        /* It begins by naming the stream, which has no name. */
        static const char NAME_END[] = "\"\". ";
        const char *name_end = strstr(exception.what(), NAME_END);
        snprintf(reason, reason_size, "%s",
                 name_end ? name_end + strlen(NAME_END) : exception.what());
    } catch (...) {
        snprintf(reason, reason_size, "OpenEXR cannot read it");
    }
    return EXR_DAMAGED;
}
