#include "base/suggestions.h"

#include <sys/param.h>

enum { LONGEST_NAME = 64 };

size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strlen(a);
    size_t columns = strlen(b);
    if (rows > LONGEST_NAME || columns > LONGEST_NAME)
        return MAX(rows, columns);
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    return cost[rows][columns];
}

const char *nearest_name(const char *word, struct strings names)
{
    const char *nearest = NULL;
    size_t least = (strlen(word) + 1) / 3 + 1;
    EACH_STRING (name, names) {
        bool is_in_reach = strlen(name) < strlen(word) + least && strlen(word) < strlen(name) + least;
        size_t distance = is_in_reach ? edit_distance(word, name) : least;
        if (distance < least) {
            least = distance;
            nearest = name;
        }
    }
    if (nearest || strlen(word) < 3)
        return nearest;
    /* "orin" is far from "jetson-orin" by edits, but is plainly meant. */
    EACH_STRING (name, names)
        if (strcasestr(name, word) && (!nearest || strlen(name) < strlen(nearest)))
            nearest = name;
    return nearest;
}

const char *suggestion(const char *word, struct strings names)
{
    const char *nearest = nearest_name(word, names);
    return nearest ? format("; did you mean '%s'?", nearest) : "";
}
