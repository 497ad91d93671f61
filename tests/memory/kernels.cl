// A constant table, LDS, a stack and a call, so that each needs its part of the file and of the kernel descriptor.

constant unsigned primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};

__attribute__((noinline)) static unsigned mixed(unsigned x) { return x * primes[x & 7]; }

__attribute__((reqd_work_group_size(16, 4, 1))) kernel void reverse(global unsigned *data) {
    local unsigned shared[64];
    unsigned id = __builtin_amdgcn_workitem_id_x() + 16 * __builtin_amdgcn_workitem_id_y();
    global unsigned *own = data + 64 * __builtin_amdgcn_workgroup_id_x() + id;
    shared[id] = mixed(*own);
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
    *own = shared[63 - id];
}

__attribute__((reqd_work_group_size(64, 1, 1))) kernel void stack(global unsigned *data) {
    global unsigned *own = data + 64 * __builtin_amdgcn_workgroup_id_x() + __builtin_amdgcn_workitem_id_x();
    volatile unsigned multiples[40];
    for (unsigned i = 0; i < 40; i++) multiples[i] = i * *own;
    *own = multiples[*own % 40];
}
