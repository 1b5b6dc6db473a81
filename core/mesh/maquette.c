/* The memory of a maquette. */
#include "mesh/maquette.h"

void maquette_free(Maquette *maquette) {
    for (int i = 0; i < maquette->level_count; i++) {
        mesh_free(&maquette->levels[i].mesh);
        free(maquette->levels[i].coatings);
    }
    for (int i = maquette->coating_count - 1; i >= 0; i--) {
        uint8_t *texels = maquette->coatings[i].texels;
        for (int earlier = 0; earlier < i && texels; earlier++) {
            texels = maquette->coatings[earlier].texels == texels ? NULL : texels;
        }
        free(texels);
    }
    free(maquette->coatings);
    for (size_t i = 0; i < maquette->paths.count; i++) {
        free(((char **)maquette->paths.items)[i]);
    }
    free(maquette->paths.items);
    *maquette = (Maquette){0};
}
