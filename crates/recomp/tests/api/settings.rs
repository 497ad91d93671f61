use rdna_recomp::{
    BindingKind, Cache, Compiled, Compiler, Error, ErrorKind, Host, Input, Key, NoMemory, Options, ParameterBlock,
    Resolved, Shader,
};

use crate::{compute, storing};

const fn can_be_shared<T: Send + Sync>() {}
const _: () = can_be_shared::<(Cache, Compiled, Compiler, Error, Input, Key, Resolved, Shader)>();

/// It reads a buffer, and a user SGPR as data.
fn with_parameter() -> Input {
    let mut input = compute("v_mov_b32 v1, s4\n buffer_store_dword v1, off, s[0:3], 0\n s_endpgm");
    input.registers.set_named("COMPUTE_PGM_RSRC2.USER_SGPR", 5).unwrap();
    input
}

#[test]
fn the_layout_places_bindings_and_push_constants() {
    let mut compiler = Compiler::default();
    let shader = compiler.analyse(&with_parameter(), &NoMemory).unwrap();
    let mut reflect = |push_constant_bytes| {
        let layout = &mut compiler.options_mut().layout;
        (layout.set, layout.first_binding) = (2, 10);
        (layout.push_constant_offset, layout.push_constant_bytes) = (64, push_constant_bytes);
        compiler.compile(&shader, &Key::default()).unwrap().modules.remove(0).reflection
    };
    let pushed = reflect(64);
    assert!(matches!(pushed.parameters, ParameterBlock::PushConstants { offset: 64, bytes: 4..=64 }));
    assert_eq!(pushed.bindings.iter().map(|it| (it.set, it.binding)).collect::<Vec<_>>(), [(2, 10)]);

    let spilled = reflect(0);
    assert!(matches!(spilled.parameters, ParameterBlock::UniformBuffer { .. }));
    assert!(spilled.bindings.iter().any(|it| it.kind == BindingKind::Parameters));
    assert!(
        spilled.bindings.len() == 2 && spilled.bindings.iter().all(|it| it.set == 2 && (10..12).contains(&it.binding))
    );
}

#[test]
fn every_preset_compiles_and_asks_only_for_what_it_has() {
    for name in Host::PRESETS {
        let mut compiler = Compiler::new(Host::preset(name).unwrap(), Options::default());
        let shader = compiler.analyse(&storing(1), &NoMemory).unwrap();
        let reflection = compiler.compile(&shader, &Key::generic()).unwrap().modules.remove(0).reflection;
        assert!(reflection.features.iter().all(|feature| compiler.host().has(feature)), "{name}");
        assert_eq!(reflection.workgroup_size, Some([64, 1, 1]), "{name}");
    }
}

#[test]
fn a_shader_belongs_to_the_host_it_was_analysed_for() {
    let shader = Compiler::default().analyse(&storing(1), &NoMemory).unwrap();
    let error = Compiler::new(Host::minimal(), Options::default()).compile(&shader, &Key::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Invalid);
}

#[test]
fn a_panic_in_the_memory_callback_is_an_error_that_is_not_remembered() {
    let (cache, mut compiler) = (Cache::in_memory(1 << 20), Compiler::default());
    let mut input = compute("s_swappc_b64 s[4:5], s[0:1]\n s_endpgm");
    input.user_data = vec![0x9000, 0, 0, 0];
    let panics = |_: u64, _: &mut [u8]| -> bool { panic!("in the emulator") };
    let error = cache.analyse(&mut compiler, &input, &panics).unwrap_err();
    assert_eq!((error.kind(), error.message()), (ErrorKind::Internal, "in the emulator"));
    assert_ne!(cache.analyse(&mut compiler, &input, &NoMemory).unwrap_err(), error);
}
