programs = ['cuts', 'values', 'formats', 'calls', 'threads']
helpers = files('loaders.c', 'memory_disk.c', 'shortage.c', 'tasks.c', 'trial.c')

# In place of the library's arenas, of whose allocations few ever reach the allocator.
helpers += files('../../src/base/arena.c')
arguments = '-DTW_SEPARATE_ALLOCATIONS'
