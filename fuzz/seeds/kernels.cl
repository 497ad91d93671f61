constant int table[4] = {2, 3, 5, 7};

kernel void look_up(global int *out) {
    out[__builtin_amdgcn_workitem_id_x()] = table[*out & 3];
}

kernel void fill(global float *out, float value) {
    *out = value;
}
