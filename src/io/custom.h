/* Running a format's read or write function, be it built in or the caller's. */
#ifndef TW_IO_CUSTOM_H
#define TW_IO_CUSTOM_H

#include "io/format.h"

bool tw_run_reader(const tw_format *format, tw_reader *reader);
bool tw_run_writer(const tw_format *format, tw_writer *writer);

#endif
