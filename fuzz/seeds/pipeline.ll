declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

define amdgpu_vs void @vertex(i32 inreg %table, float %x) {
  call void @llvm.amdgcn.exp.f32(i32 12, i32 15, float %x, float 0.0, float 0.0, float 1.0, i1 true, i1 false)
  ret void
}

define amdgpu_ps void @pixel(float inreg %red) {
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %red, float 0.0, float 0.0, float 1.0, i1 true, i1 true)
  ret void
}
