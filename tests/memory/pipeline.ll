; A PAL compute shader. Its user data is an internal table, then a V#.

define amdgpu_cs void @_amdgpu_cs_main(i32 inreg %table, <4 x i32> inreg %buffer, i32 inreg %group, <3 x i32> %local) {
  %x = extractelement <3 x i32> %local, i32 0
  %first = shl i32 %group, 6
  %index = add i32 %first, %x
  %offset = shl i32 %index, 2
  %old = call i32 @llvm.amdgcn.raw.buffer.load.i32(<4 x i32> %buffer, i32 %offset, i32 0, i32 0)
  %new = add i32 %old, %index
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %new, <4 x i32> %buffer, i32 %offset, i32 0, i32 0)
  ret void
}

; The front end's registers, by address: COMPUTE_NUM_THREAD_X, _Y and _Z, and COMPUTE_PGM_RSRC2.
!amdgpu.pal.metadata = !{!0}
!0 = !{i32 11783, i32 64, i32 11784, i32 1, i32 11785, i32 1, i32 11795, i32 138}
