/* The types of entry in a system's `bodies`. All entries are counted before any is filled, so that
 * too many bodies are refused before they are made. */
#pragma once
#include "orbit/bodies/roster.h"

/* Up to so many bodies are told apart in pictures, unless the preset says otherwise. */
enum { FEW_BODIES = 24 };

enum { BODIES_WORTH_THREADS = 4096 };

typedef struct IntakeType IntakeType;

/* The keys of any entry. */
typedef struct {
    const char *type, *name;
    float color[3];
    bool label, trail;
} IntakeKeys;

/* One entry, while the roster is read. */
typedef struct {
    const IntakeType *type;
    Preset *preset;
    const Json *json;
    cJSON *node;
    char path[32];
    double G;
    int first; /* of its bodies */
    IntakeKeys common;
    Whereabouts whereabouts; /* if its type is placed */
    void *keys;              /* its type's own */
    Cohort cohort;           /* which the roster takes over, with what it owns */
} Intake;

struct IntakeType {
    const char *name, *help;
    const Param *params;
    size_t keys_size;
    bool is_placed;                 /* it has the keys of Whereabouts */
    void (*spell_out)(cJSON *node); /* puts short forms in full before it is read; or NULL */
    /* Checks its keys and sets the cohort's count. */
    bool (*count)(Intake *intake, Error *error);
    /* The roster holds the earlier entries alone. */
    bool (*fill)(Intake *intake, const Roster *roster, Orbiter *bodies, Error *error);
    void (*release)(void *keys); /* or NULL */
};

extern const Param INTAKE_PARAMS[];
extern const IntakeType BODY_INTAKE, TABLE_INTAKE, BELT_INTAKE, RING_INTAKE, PLUMMER_INTAKE;
extern const IntakeType *const INTAKE_TYPES[]; /* NULL ends them */

/* The member of that name, or the entry if it has none. */
const cJSON *intake_node(const Intake *intake, const char *key);

#define INTAKE_FAIL(intake, key, error, ...)                                                       \
    FAIL_AT((intake)->json, intake_node(intake, key), (intake)->path, error, __VA_ARGS__)

/* Puts the place of that key before the message, and is false. */
bool intake_locate(const Intake *intake, const char *key, Error *error);

/* Sets the place and the velocity of a state that has its mass, from the entry's whereabouts. */
bool intake_place(const Intake *intake, const Roster *roster, Orbiter *state, Error *error);
