#include "carry/restore.h"

bool tw_restore_defined(tw_job *job, tw_project *project)
{
    (void)job, (void)project;
    return true;
}
