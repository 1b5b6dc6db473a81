/* What a process was given, read from made-up /proc and /sys trees. */
#include "device/allowance.h"

#include "base/array.h"
#include "base/scratch_fixture.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define MIB(count) ((size_t)(count) << 20)

static HostFacts host;

static void put(const char *path, const char *text) {
    scratch_put(path, text, strlen(text));
}

static int machine_make(void **state) {
    static const char *const variables[] = {
        "OMP_NUM_THREADS",    "OMP_STACKSIZE",     "SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE",
        "SLURM_MEM_PER_NODE", "SLURM_MEM_PER_CPU", "SLURM_MEM_PER_GPU",   "SLURM_GPUS_ON_NODE"};
    for (int i = 0; i < COUNT_OF(variables); i++) {
        unsetenv(variables[i]);
    }
    host = (HostFacts){.root = ".",
                       .cores = 64,
                       .physical_bytes = MIB(65536),
                       .address_bytes = SIZE_MAX,
                       .data_bytes = SIZE_MAX,
                       .stack_bytes = MIB(8)};
    if (scratch_enter(state) != 0) {
        return -1;
    }
    put("proc/meminfo", "MemTotal: 67108864 kB\nMemAvailable:   33554432 kB\n");
    put("proc/self/status", "VmSize:\t 102400 kB\nRssAnon:\t 10240 kB\nVmData:\t 20480 kB\n"
                            "Threads:\t1\n");
    return 0;
}

#define machine_test(test) cmocka_unit_test_setup_teardown(test, machine_make, scratch_leave)

static size_t free_bytes(void) {
    return allowance_memory(&host, 1).free_bytes;
}

static void unified_enter(void) {
    put("proc/self/cgroup", "0::/slurm/job/step\n");
    put("proc/self/mountinfo", "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
                               "30 22 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw\n");
}

static void with_no_limit_it_is_the_machine(void **state) {
    (void)state;
    assert_int_equal(allowance_threads(&host, 0), 64);
    assert_int_equal(free_bytes(), MIB(32768));
    unified_enter();
    put("cg/slurm/job/memory.max", "max\n");
    put("cg/slurm/job/cpu.max", "max 100000\n");
    assert_int_equal(allowance_threads(&host, 0), 64);
    assert_int_equal(allowance_memory(&host, 1).limit_bytes, MIB(65536));
    host.root = "nowhere";
    assert_int_equal(free_bytes(), MIB(65536));
}

static void the_tightest_ancestor_binds(void **state) {
    (void)state;
    unified_enter();
    put("cg/slurm/job/step/memory.max", "max\n");
    put("cg/slurm/job/memory.max", "1073741824\n");
    put("cg/slurm/other/memory.max", "4096\n");
    put("memory.max", "4096\n");
    assert_int_equal(free_bytes(), MIB(1024));
    put("cg/slurm/memory.max", "4294967296\n");
    put("cg/slurm/memory.current", "3758096384\n");
    assert_int_equal(free_bytes(), MIB(512));
    assert_int_equal(allowance_memory(&host, 1).limit_bytes, MIB(1024));
    put("cg/memory.high", "268435456\n");
    assert_int_equal(free_bytes(), MIB(256));
    put("cg/memory.current", "300000000\n");
    assert_int_equal(free_bytes(), 0);
}

static void pages_of_files_count_as_free(void **state) {
    (void)state;
    unified_enter();
    put("cg/slurm/job/memory.max", "1073741824\n");
    put("cg/slurm/job/memory.current", "1073741824\n");
    put("cg/slurm/job/memory.stat", "file 999999999\nshmem 104857600\ninactive_file 524288000\n"
                                    "active_file 209715200\nslab_reclaimable 1048576\n");
    assert_int_equal(free_bytes(), MIB(701));
}

static void a_quota_is_rounded_up_to_cores(void **state) {
    (void)state;
    unified_enter();
    put("cg/slurm/job/step/cpu.max", "800000 100000\n");
    assert_int_equal(allowance_threads(&host, 0), 8);
    put("cg/slurm/cpu.max", "125000 50000\n");
    assert_int_equal(allowance_threads(&host, 0), 3);
    host.cores = 2;
    assert_int_equal(allowance_threads(&host, 0), 2);
    put("cg/cpu.max", "1000 100000\n");
    assert_int_equal(allowance_threads(&host, 0), 1);
    assert_int_equal(allowance_threads(&host, 12), 12);
}

static void version_1_has_a_hierarchy_for_each_controller(void **state) {
    (void)state;
    put("proc/self/cgroup", "5:cpuset:/pinned\n4:memory:/a/b\n3:cpuacct,cpu:/c\n0::/a\n");
    put("proc/self/mountinfo", "31 22 0:27 / /cg/unified rw - cgroup2 cgroup2 rw\n"
                               "32 22 0:28 / /cg/cpuset rw - cgroup cgroup rw,cpuset\n"
                               "33 22 0:29 / /cg/cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
                               "34 22 0:30 / /cg/memory rw - cgroup cgroup rw,memory\n");
    put("cg/memory/a/b/memory.limit_in_bytes", "9223372036854771712\n");
    put("cg/cpu/cpu.cfs_quota_us", "-1\n");
    put("cg/cpu/cpu.cfs_period_us", "100000\n");
    assert_int_equal(cgroup_memory(".").free_bytes, SIZE_MAX);
    assert_int_equal(cgroup_cores("."), INT_MAX);
    put("cg/memory/a/memory.limit_in_bytes", "1073741824\n");
    put("cg/memory/a/memory.usage_in_bytes", "536870912\n");
    put("cg/memory/a/memory.stat", "inactive_file 1\ntotal_inactive_file 104857600\n");
    put("cg/cpu/c/cpu.cfs_quota_us", "400000\n");
    put("cg/cpu/c/cpu.cfs_period_us", "100000\n");
    assert_int_equal(free_bytes(), MIB(612));
    assert_int_equal(allowance_threads(&host, 0), 4);
    put("cg/memory/memory.stat", "hierarchical_memory_limit 104857600\n");
    assert_int_equal(free_bytes(), MIB(100));
}

static void a_container_sees_its_own_part(void **state) {
    (void)state;
    put("proc/self/mountinfo", "bad - cgroup2 \n30 22 0:26 /box /wrong rw - cgroup2 cgroup2 rw\n"
                               "31 22 0:26 /box\\0401 /c\\040g rw - cgroup2 cgroup2 rw\n");
    put("c g/memory.max", "1073741824\n");
    put("c g/in:ner/memory.max", "536870912\n");
    put("proc/self/cgroup", "0::/box 1\n");
    assert_int_equal(free_bytes(), MIB(1024));
    put("proc/self/cgroup", "\nbad\n0::/box 1/in:ner\n");
    assert_int_equal(free_bytes(), MIB(512));
    put("proc/self/cgroup", "0::/box 2\n");
    assert_int_equal(free_bytes(), MIB(32768));
}

static void slurm_is_heeded_where_nothing_enforces_it(void **state) {
    (void)state;
    setenv("SLURM_CPUS_ON_NODE", "6", 1);
    assert_int_equal(allowance_threads(&host, 0), 6);
    setenv("SLURM_CPUS_PER_TASK", "3", 1);
    assert_int_equal(allowance_threads(&host, 0), 3);
    setenv("OMP_NUM_THREADS", "5,2", 1);
    assert_int_equal(allowance_threads(&host, 0), 5);
    setenv("SLURM_MEM_PER_NODE", "0", 1);
    assert_int_equal(free_bytes(), MIB(32768));
    setenv("SLURM_MEM_PER_GPU", "1000", 1);
    setenv("SLURM_GPUS_ON_NODE", "2", 1);
    assert_int_equal(free_bytes(), MIB(1990));
    setenv("SLURM_MEM_PER_CPU", "100", 1);
    assert_int_equal(free_bytes(), MIB(590));
    setenv("SLURM_MEM_PER_NODE", "400", 1);
    assert_int_equal(free_bytes(), MIB(390));
    setenv("SLURM_MEM_PER_NODE", "99999999999999999999999", 1);
    assert_int_equal(free_bytes(), MIB(32768));
}

static void ulimit_has_room_for_every_stack(void **state) {
    (void)state;
    host.address_bytes = MIB(512);
    assert_int_equal(free_bytes(), MIB(512 - 100 - 8));
    assert_int_equal(allowance_threads(&host, 0), 9);
    assert_int_equal(allowance_threads(&host, 1000), 9);
    assert_int_equal(allowance_memory(&host, 9).free_bytes, MIB(512 - 100 - 8 - 11 * 8));
    put("proc/self/status", "VmSize:\t 167936 kB\nVmData:\t 20480 kB\nThreads:\t9\n");
    assert_int_equal(allowance_memory(&host, 9).free_bytes, MIB(512 - 100 - 8 - 11 * 8));
    host.data_bytes = MIB(128);
    assert_int_equal(allowance_threads(&host, 0), 3);
    assert_int_equal(free_bytes(), MIB(128 - 20 - 8));
    setenv("OMP_STACKSIZE", "1024", 1);
    assert_int_equal(allowance_threads(&host, 0), 17);
    setenv("OMP_STACKSIZE", "1 g", 1);
    assert_int_equal(allowance_threads(&host, 0), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        machine_test(with_no_limit_it_is_the_machine),
        machine_test(the_tightest_ancestor_binds),
        machine_test(pages_of_files_count_as_free),
        machine_test(a_quota_is_rounded_up_to_cores),
        machine_test(version_1_has_a_hierarchy_for_each_controller),
        machine_test(a_container_sees_its_own_part),
        machine_test(slurm_is_heeded_where_nothing_enforces_it),
        machine_test(ulimit_has_room_for_every_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
