/* A stand-in for a card's libraries. It only translates each call; stand_in.py carries it out on the reference. */
#include <infiniband/verbs.h>

extern struct ibv_context stand_in_context;
extern int64_t answer[4096];

/* Calls the method of that name in stand_in.py, whose arguments `format` writes as members of a JSON list.
 * Returns 0, with the numbers that it gives in `answer`, or else an errno value, which is left in errno too. */
int ask(const char *method, const char *format, ...);

/* Handles are numbers. */
#define HANDLE(pointer) ((long)(intptr_t)(pointer))
#define POINTER(number) ((void *)(intptr_t)(number))
