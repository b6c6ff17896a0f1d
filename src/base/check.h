/* Failure travels up as false or NULL. Whoever meets the cause records it with tw_fail; a failure
 * with no recorded cause is a failed allocation. */
#ifndef TW_BASE_CHECK_H
#define TW_BASE_CHECK_H

#define TW_CHECK(condition)                                                                        \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return 0;                                                                              \
    } while (0)

#define TW_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define TW_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TW_MAX(a, b) ((a) > (b) ? (a) : (b))

/* To MinGW's GCC, "printf" means Microsoft's, which lacks C99's formats. */
#if defined(__MINGW32__) && !defined(__clang__)
#define TW_PRINTF(format_at, arguments_at)                                                         \
    __attribute__((format(gnu_printf, format_at, arguments_at)))
#elif defined(__GNUC__)
#define TW_PRINTF(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#else
#define TW_PRINTF(format_at, arguments_at)
#endif

#endif
