//! The committed header is both what users compile against and the snapshot of the C interface.

use std::path::Path;
use std::{env, fs};

#[test]
fn the_header_is_fresh() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let mut generated = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(root.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut generated);
    let (generated, path) = (String::from_utf8(generated).unwrap(), root.join("include/recomp.h"));
    if env::var_os("RECOMP_UPDATE_SNAPSHOTS").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap();
    assert!(generated.lines().eq(committed.lines()), "include/recomp.h is stale: run tools/snapshots --update");
}
